import { isArchived } from "@/lib/memory/archive";
import { generatedIndex } from "@/lib/memory/client/generated-index";
import { shareAboveCut } from "@/lib/memory/client/load";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, type FolderUse, INDEX_NAME, type IndexFile, type TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { type Lead, namedNotes } from "./named-notes";
import { indexPathsOf } from "./sub-index";

export type Reach = "loads" | "past-cut" | "via-note" | "none";

export interface NoteReach {
  reach: Reach;
  /** The index line that points to it, above the cut or not. */
  line?: number;
  /** The path of the note that leads to it. */
  via?: string;
}

const known = new WeakMap<Folder, Map<string, NoteReach>>();

/** How Claude can get to each note, by path, if it loads the folder. */
export const reachOf = (folder: Folder) => known.get(folder) ?? atOnce(reachInSteps(folder));

/** After this, `reachOf` has its answer at hand. */
export function* reachInSteps(folder: Folder): Steps<Map<string, NoteReach>> {
  const earlier = known.get(folder);
  if (earlier) return earlier;
  const listed = folder.index ? yield* fromIndex(folder, folder.index) : fromGeneratedList(folder);
  const reached = new Map([...listed].filter(([, { reach }]) => reach === "loads"));
  yield* followLinks(folder, reached, (path, via) => ({ ...listed.get(path), reach: "via-note", via }));
  // What only a note past the cut leads to is lost with that note.
  const lost = new Map([...listed].filter(([path]) => !reached.has(path)));
  yield* followLinks(folder, lost, (path, via) => (reached.has(path) ? null : { reach: "past-cut", via }));
  for (const { path } of folder.notes) if (!reached.has(path)) reached.set(path, lost.get(path) ?? { reach: "none" });
  known.set(folder, reached);
  return reached;
}

const subIndexesOf = memoize((folder: Folder) => new Set(indexPathsOf(folder)));

function* followLinks(
  folder: Folder,
  found: Map<string, NoteReach>,
  through: (path: string, via: string) => NoteReach | null,
): Steps {
  // Iterating a Map also visits what is added meanwhile, which makes this a breadth-first walk.
  for (const from of found.keys()) {
    if (found.size === folder.notes.length) break;
    const note = findNote(folder, from);
    if (!note) continue;
    const named = subIndexesOf(folder).has(from) ? namedNotes(folder, note) : [];
    for (const { path } of [...linkedNotes(folder, from, note), ...named]) {
      const reach = !found.has(path) && through(path, from);
      if (reach) found.set(path, reach);
    }
    yield;
  }
}

function linkedNotes(folder: Folder, from: string, file: TextFile): Lead[] {
  return linksOf(file).flatMap((link) => {
    const path = linkedPath(folder, from, link);
    return path && path !== INDEX_NAME ? { path, line: link.line, end: link.end } : [];
  });
}

function* fromIndex(folder: Folder, index: IndexFile): Steps<Map<string, NoteReach>> {
  const listed = new Map<string, NoteReach>();
  const { cutAt, cutColumn, strippedLines } = index.load;
  const stripped = new Set(strippedLines);
  const cutOffset = cutAt === null ? index.text.length : offsetOfLine(index.text, cutAt) + cutColumn;
  const add = ({ path, line, end }: Lead) => {
    const reach = end <= cutOffset ? "loads" : "past-cut";
    const before = listed.get(path)?.reach;
    if (!stripped.has(line) && before !== "loads" && before !== reach) listed.set(path, { reach, line });
  };
  linkedNotes(folder, INDEX_NAME, index).forEach(add);
  yield;
  if (cutAt !== null || listed.size < folder.notes.length) namedNotes(folder, index).forEach(add);
  return listed;
}

const offsetOfLine = (text: string, line: number) =>
  text.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, 0);

/** A folder of the API's memory tool has no index: Claude lists it all. An agent gets no list. */
function fromGeneratedList(folder: Folder): Map<string, NoteReach> {
  if (folder.kind === "agent") return new Map();
  if (folder.kind === "custom") return new Map(folder.notes.map(({ path }) => [path, { reach: "loads" }]));
  const listed = new Set(generatedIndex(folder.notes).listed);
  const candidates = folder.notes.filter((note) => note.path.endsWith(".md") && !note.problem);
  return new Map(candidates.map(({ path }) => [path, { reach: listed.has(path) ? "loads" : "past-cut" }]));
}

/** What lists say of a note or fact: its reach, unless the cut falls inside it or nothing loads its folder. */
export type ReachLabel = Reach | "partly" | "not-loaded" | "archived";

const NOT_LOADED: (FolderUse | undefined)[] = ["memory-off", "silenced", "no-agent", "unused", "on-request"];

export function noteLabel(folder: Folder, path: string): ReachLabel {
  if (isArchived(folder, { path })) return "archived";
  return NOT_LOADED.includes(folder.use) ? "not-loaded" : (reachOf(folder).get(path)?.reach ?? "none");
}

export function factLabel({ use, index }: Folder, lines: { line: number; endLine: number }): ReachLabel {
  if (!index || NOT_LOADED.includes(use)) return "not-loaded";
  return ({ all: "loads", part: "partly", none: "past-cut" } as const)[shareAboveCut(index.load, lines)];
}

/** The notes that link to a note. */
export const backlinksOf = (folder: Folder, path: string) =>
  folder.notes.filter(
    (note) => note.path !== path && linksOf(note).some((link) => linkedPath(folder, note.path, link) === path),
  );
