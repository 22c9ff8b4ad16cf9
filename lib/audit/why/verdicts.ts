import { isArchived, isLedger } from "@/lib/memory/archive";
import { generatedIndex } from "@/lib/memory/client/generated-index";
import { type IndexLoad, loadIndex, shareAboveCut } from "@/lib/memory/client/load";
import { type Instruction, importsIndex, type Loaded, loadedIn } from "@/lib/memory/client/what-loads";
import type { Entry } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import { instructionFiles } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Model, type Note, type Project } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { baseName, stemOf } from "@/lib/memory/paths";
import { searchableNote } from "@/lib/memory/search/searchable";
import { opposes } from "@/lib/memory/similarity/compare";
import { fold } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";
import { type Match, shownOf, type Verdict, type Weight, weigh } from "./match";
import { passagesOf } from "./passages";
import { type Strength, type Term, termsIn, wordsMissing } from "./question";
import { type Section, saidIn, sectionsOf } from "./sections";

interface Placed {
  entry: Entry;
  section: Section;
}

/** The entries that Claude is given or would be: by the note that each points to, and the facts by section. */
const sortedEntries = memoize((folder: Folder) => {
  const sections = sectionsOf(folder.index ?? generatedIndex(folder.notes));
  const pointers = new Map<string, Placed>();
  const pathsOf = ({ links }: Entry) => links.flatMap((link) => linkedPath(folder, INDEX_NAME, link) ?? []);
  for (const section of sections) {
    for (const entry of [...(section.heading ? [section.heading] : []), ...section.entries]) {
      for (const path of pathsOf(entry)) if (!pointers.has(path)) pointers.set(path, { entry, section });
    }
  }
  const isFact = (entry: Entry) => !(entry.pointer && pathsOf(entry).length);
  return { pointers, facts: sections.map((section) => ({ ...section, entries: section.entries.filter(isFact) })) };
});

/** Why nothing in a folder reaches Claude in this project; null when its index does. */
function obstacleOf({ memories, instructions }: Loaded, folder: Folder): Verdict | null {
  if (importsIndex(instructions, folder)) return null;
  const delivery = memories.find((memory) => memory.folder.id === folder.id)?.delivery;
  if (delivery) return delivery === "memory-off" || delivery === "silenced" ? delivery : null;
  if (folder.use === "on-request") return "on-request";
  if (folder.use === "unused") return "stranded";
  return folder.agent ? "agent" : "other-project";
}

/** A folder that one project imports and another loads as memory is cut only for the second. */
const uncut = memoize((folder: Folder): Folder => {
  const { index } = folder;
  if (!index?.load.cutAt) return folder;
  return { ...folder, index: { ...index, load: loadIndex(index.text, { agent: false, imported: true }) } };
});

function noteVerdict(folder: Folder, note: Note, isInEntry: boolean): Verdict {
  if (isArchived(folder, note)) return "archived";
  const { reach, line, via } = reachOf(folder).get(note.path) ?? {};
  if (reach === "loads") return isInEntry ? "loads" : "hook-silent";
  return (reach === "past-cut" && !via) || line ? "past-cut" : "unlinked";
}

const openingOf = memoize(({ text }: Note) => {
  const { rule, why, howToApply } = readRuleForm(text);
  return why || howToApply ? passagesOf(rule.value)[0] : undefined;
});

function noteMatches(folder: Folder, terms: Term[], obstacle: Verdict | null): Match[] {
  return folder.notes.flatMap((note): Match[] => {
    if (isLedger(note)) return [];
    const { file, path, name, description, text } = note;
    const { entry, section } = sortedEntries(folder).pointers.get(path) ?? {};
    const seen = `${section?.titles.join(" ") ?? ""} ${entry?.text ?? ""}`;
    const weight = weigh(`${path} ${seen}`, terms, searchableNote(note, folder.id).text.toLowerCase());
    if (!weight) return [];
    const inEntry = termsIn(fold(seen), weight.found);
    const { reach, line, via } = reachOf(folder).get(path) ?? {};
    return [
      {
        source: "note",
        title: name ?? stemOf(path),
        file,
        folderId: folder.id,
        path,
        ...shownOf(text, weight, description ?? ""),
        verdict: obstacle ?? noteVerdict(folder, note, !wordsMissing(inEntry, weight.found).length),
        rule: openingOf(note),
        line: folder.index ? (entry?.line ?? line) : undefined,
        entry: entry && { text: entry.text, hook: entry.pointer?.hook ?? "", saysSome: inEntry.length > 0 },
        via,
        isViaLost: reach === "past-cut" && via !== undefined,
      },
    ];
  });
}

/** Of an entry that the cut falls in, what counts is whether the words are above it. */
function factVerdict(load: IndexLoad, entry: Entry, { found }: Weight): Verdict {
  if (load.strippedLines.includes(entry.line)) return "commented-out";
  const share = shareAboveCut(load, entry);
  if (share !== "part") return share === "all" ? "loads" : "past-cut";
  const lines = entry.text.split("\n");
  const cut = (load.cutAt ?? 0) - entry.line;
  const above = [...lines.slice(0, cut), lines[cut]?.slice(0, load.cutColumn)].join("\n");
  return termsIn(fold(above), found).length < termsIn(fold(entry.text), found).length ? "past-cut" : "loads";
}

function factMatches(folder: Folder, terms: Term[], obstacle: Verdict | null): Match[] {
  const { index } = folder;
  if (!index) return [];
  return saidIn(sortedEntries(folder).facts, terms).map(({ entry, title, weight, closeness }) => ({
    closeness,
    source: "fact",
    verdict: obstacle ?? factVerdict(index.load, entry, weight),
    file: index.file,
    folderId: folder.id,
    path: INDEX_NAME,
    line: entry.line,
    title: title ?? INDEX_NAME,
    ...shownOf(entry.text, weight),
    written: entry.text,
  }));
}

const sectionsIn = memoize(sectionsOf);

function instructionMatches(model: Model, { instructions, skipped }: Loaded, terms: Term[]): Match[] {
  const obstacles = new Map<Instruction, Verdict | null>();
  const taken = new Set(model.folders.map(({ index }) => index?.realFile));
  const take = (files: Iterable<Instruction>, obstacle: Verdict | null) => {
    for (const file of files) {
      if (!taken.has(file.realFile)) obstacles.set(file, obstacle);
      taken.add(file.realFile);
    }
  };
  take(instructions, null);
  take(skipped, "unapproved");
  take(instructionFiles(model).values(), "other-project");

  return [...obstacles].flatMap(([instruction, obstacle]) =>
    saidIn(sectionsIn(instruction), terms).map(({ entry: { text, line }, title, weight, closeness }): Match => {
      const { file, isSetting } = instruction;
      return {
        source: "instruction",
        verdict: obstacle ?? (text.startsWith("<!--") && !isSetting ? "commented-out" : "loads"),
        file,
        folderId: null,
        path: null,
        line,
        isSetting,
        closeness,
        title: title ?? baseName(file),
        ...shownOf(text, weight),
      };
    }),
  );
}

/** Everything on the machine that answers the question, each with why Claude did or did not get it in `project`. */
export function findMatches(model: Model, project: Project, terms: Term[]): Match[] {
  const loaded = loadedIn(model, project);
  const inFolders = model.folders.flatMap((known) => {
    const folder = importsIndex(loaded.instructions, known) ? uncut(known) : known;
    const obstacle = obstacleOf(loaded, folder);
    return [...noteMatches(folder, terms, obstacle), ...factMatches(folder, terms, obstacle)];
  });
  return [...inFolders, ...instructionMatches(model, loaded, terms)];
}

/** Words are matched without their "always" and "never", so a rule's opposite has them all. */
export function markOpposite(match: Match, question: string): Match {
  const { strength, source, title, written, entry } = match;
  if (strength === "loose") return match;
  const passage = source === "note" ? written : `# ${title}\n\n${written}`;
  const isOpposite = opposes(question, passage) || opposes(question, entry?.hook ?? "");
  return isOpposite ? { ...match, isOpposite, strength: "near" } : match;
}

const AWAY: Verdict[] = ["other-project", "agent", "stranded", "on-request", "archived", "deleted"];
const STRONGEST_FIRST: Strength[] = ["sure", "near", "loose"];

/** The matches of the greatest strength that any has, best first; of equals, this project's own. */
export function rankMatches(matches: Match[]): Match[] {
  const best = STRONGEST_FIRST.find((one) => matches.some(({ strength }) => strength === one));
  // If all of it loads, that is the answer, wherever else it is written too.
  const settles = ({ verdict, closeness }: Match) =>
    Number(best === "sure" && verdict === "loads" && closeness !== "apart");
  const rank = ({ score, verdict, closeness, isOpposite }: Match) =>
    score + (isOpposite ? 1 : 0) + (closeness === "heading" ? score / 2 : 0) + (AWAY.includes(verdict) ? 0 : 0.75);
  return matches
    .filter(({ strength }) => strength === best)
    .sort((a, b) => settles(b) - settles(a) || rank(b) - rank(a));
}
