import { isArchived } from "@/lib/memory/archive";
import { reachOf } from "@/lib/memory/index/reach";
import { type Folder, NOTE_TYPES, type Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { termOf } from "@/lib/memory/similarity/terms";
import { fold } from "@/lib/memory/text/fold";
import { withoutKeys } from "@/lib/memory/text/words";
import { append, groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { type Section, sectionAt } from "./sections";

export interface Topic {
  title: string;
  from: "section" | "word";
  paths: string[];
}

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

/** The section that leads to a note, directly or through other notes. */
function sectionOf(folder: Folder, path: string): Section | undefined {
  const reaches = reachOf(folder);
  let reach = reaches.get(path);
  while (reach?.via && !reach.line) reach = reaches.get(reach.via);
  return folder.index && reach?.line ? sectionAt(folder.index, reach.line) : undefined;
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

/** What a folder's notes are about: the index's sections, and shared words for the notes that no section gathers. */
export const topicsOf = memoize((folder: Folder): Topic[] => {
  const notes = folder.notes.filter((note) => !isArchived(folder, note));
  const topics: Topic[] = [];
  let loose: Note[] = [];
  for (const [section, held] of groupBy(notes, ({ path }) => sectionOf(folder, path))) {
    const gathers = section?.title && held.length > 1 && held.length < notes.length;
    if (gathers) topics.push({ title: section.title ?? "", from: "section", paths: held.map(({ path }) => path) });
    else loose = loose.concat(held);
  }
  return [...topics, ...byWords(loose, folder.name)].sort((a, b) => b.paths.length - a.paths.length);
});
