import { generatedIndex } from "@/lib/memory/client/generated-index";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { memoize } from "@/lib/memory/memoize";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";

export type Reach = "loads" | "past-cut" | "via-note" | "none";

export interface NoteReach {
  reach: Reach;
  /** The index line that points to it. */
  line?: number;
  /** The path of the note that leads to it. */
  via?: string;
}

/** How Claude can get to each note, by path. A folder of the API's memory tool has no index: Claude lists it all. */
export const reachOf = memoize((folder: Folder): Map<string, NoteReach> => {
  const reached = folder.index ? fromIndex(folder) : fromGeneratedList(folder);
  // Iterating a Map also visits what is added meanwhile, which makes this a breadth-first walk.
  for (const from of reached.keys()) {
    if (reached.size === folder.notes.length) break;
    const note = findNote(folder, from);
    for (const link of note ? linksOf(note) : []) {
      const path = linkedPath(folder, from, link);
      if (path && path !== INDEX_NAME && !reached.has(path)) reached.set(path, { reach: "via-note", via: from });
    }
  }
  for (const { path } of folder.notes) if (!reached.has(path)) reached.set(path, { reach: "none" });
  return reached;
});

function fromIndex(folder: Folder): Map<string, NoteReach> {
  const reached = new Map<string, NoteReach>();
  if (!folder.index) return reached;
  const { cutAt, strippedLines } = folder.index.load;
  const stripped = new Set(strippedLines);
  for (const link of linksOf(folder.index)) {
    const path = linkedPath(folder, INDEX_NAME, link);
    if (!path || path === INDEX_NAME || reached.has(path) || stripped.has(link.line)) continue;
    reached.set(path, { reach: cutAt !== null && link.line >= cutAt ? "past-cut" : "loads", line: link.line });
  }
  return reached;
}

function fromGeneratedList(folder: Folder): Map<string, NoteReach> {
  if (folder.kind === "custom") return new Map(folder.notes.map(({ path }) => [path, { reach: "loads" }]));
  const listed = new Set(generatedIndex(folder.notes).listed);
  const candidates = folder.notes.filter((note) => note.path.endsWith(".md") && !note.problem);
  return new Map(candidates.map(({ path }) => [path, { reach: listed.has(path) ? "loads" : "past-cut" }]));
}

/** The notes that link to a note. */
export const backlinksOf = (folder: Folder, path: string) =>
  folder.notes.filter(
    (note) => note.path !== path && linksOf(note).some((link) => linkedPath(folder, note.path, link) === path),
  );
