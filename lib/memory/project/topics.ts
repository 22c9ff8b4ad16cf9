import { isArchived } from "@/lib/memory/archive";
import { reachOf } from "@/lib/memory/index/reach";
import { findNote } from "@/lib/memory/lookup";
import { type Folder, NOTE_TYPES, type Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { termOf } from "@/lib/memory/similarity/terms";
import { fold } from "@/lib/memory/text/fold";
import { shorten, withoutKeys } from "@/lib/memory/text/words";
import { append, groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { type Section, sectionAt } from "./sections";

export interface Topic {
  title: string;
  from: "index" | "word";
  paths: string[];
}

/** A note that leads to so many is a topic by itself. */
const HUB_NOTES = 10;
const MOST_WORD_TOPICS = 16;
/** A word in a name says more of the subject than one in a description. */
const NAME_WEIGHT = 4;
/** Runs of Han or katakana are the nouns of Japanese, which has no spaces. */
const WORD = /\p{sc=Han}{2,}|[\p{sc=Katakana}ー]{2,}|\p{sc=Hangul}{2,}|(?:(?![\u3040-\ud7af])[\p{L}\p{M}\d]){3,}/gu;
const SAYS_NOTHING = [
  ...NOTE_TYPES,
  "memory",
  "note",
  "projeto",
  "new",
  "via",
  "per",
  "now",
  "one",
  "two",
  "fix",
  "fixed",
];

/** The note in the index through which Claude gets to this one, which may be this one itself. */
function listedNoteOf(folder: Folder, path: string): string {
  const reaches = reachOf(folder);
  let listed = path;
  for (let at = reaches.get(path); at?.via && !at.line; at = reaches.get(listed)) listed = at.via;
  return listed;
}

/** Each term of a text, with the word that spells it. */
function termsIn(text: string): Map<string, string> {
  const words = withoutKeys(text.slice(0, 300)).match(WORD) ?? [];
  const spelled = words.filter((word) => !/^\d/.test(word)).map((word) => [termOf(fold(word)), word] as const);
  return new Map(spelled.filter(([term]) => term));
}

/** Takes the word that most notes share, then the same among the rest, so that a note has one topic. */
function byWords(notes: Note[], folderName: string): Topic[] {
  const holders = new Map<string, { path: string; word: string; weight: number }[]>();
  for (const { path, name, description } of notes) {
    const named = termsIn(`${name ?? ""} ${stemOf(path)}`);
    for (const [term, word] of new Map([...termsIn(description ?? ""), ...named])) {
      append(holders, term, { path, word, weight: named.has(term) ? NAME_WEIGHT : 1 });
    }
  }
  for (const term of termsIn(`${SAYS_NOTHING.join(" ")} ${folderName}`).keys()) holders.delete(term);

  const fewest = notes.length > 40 ? 3 : 2;
  // A word that most notes have tells none from another.
  let candidates = [...holders.values()].filter(({ length }) => length <= Math.max(3, notes.length / 2));
  const topics: Topic[] = [];
  while (topics.length < MOST_WORD_TOPICS) {
    candidates = candidates.filter(
      (held) => held.length >= fewest && held.some(({ weight }) => weight === NAME_WEIGHT),
    );
    const scores = candidates.map((held) => held.reduce((sum, { weight }) => sum + weight, 0));
    const best = candidates[scores.indexOf(scores.reduce((most, score) => Math.max(most, score), 0))];
    if (!best) break;
    const [spelling] = [...groupBy(best, ({ word }) => word)].sort((a, b) => b[1].length - a[1].length);
    const taken = new Set(best.map(({ path }) => path));
    topics.push({ title: spelling?.[0] ?? "", from: "word", paths: [...taken] });
    candidates = candidates.map((held) => held.filter(({ path }) => !taken.has(path)));
  }
  return topics;
}

const topicOf = (title: string, notes: Note[]): Topic => ({
  title,
  from: "index",
  paths: notes.map(({ path }) => path),
});

/** What a folder's notes are about: the index's hub notes and sections, and shared words where those gather nothing. */
export const topicsOf = memoize((folder: Folder): Topic[] => {
  const notes = folder.notes.filter((note) => !isArchived(folder, note));
  const topics: Topic[] = [];
  const bySection = new Map<Section | undefined, Note[]>();
  for (const [listed, led] of groupBy(notes, ({ path }) => listedNoteOf(folder, path))) {
    if (led.length >= HUB_NOTES && led.length < notes.length) {
      topics.push(topicOf(shorten(findNote(folder, listed)?.name ?? stemOf(listed), 80), led));
      continue;
    }
    const line = reachOf(folder).get(listed)?.line;
    const section = folder.index && line ? sectionAt(folder.index, line) : undefined;
    for (const note of led) append(bySection, section, note);
  }
  const loose: Note[][] = [];
  for (const [section, held] of bySection) {
    if (section?.title && held.length > 1 && held.length < notes.length) topics.push(topicOf(section.title, held));
    else loose.push(held);
  }
  return [...topics, ...byWords(loose.flat(), folder.name)].sort((a, b) => b.paths.length - a.paths.length);
});
