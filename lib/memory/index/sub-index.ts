import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";
import { type Entry, entriesOf } from "./entries";

/** A note that is there to list others: by its name, or because most of it is pointers. */
const isSubIndex = memoize((note: Note) => {
  if (/^MEMORY/.test(baseName(note.path)) || /^More entries\b/.test(note.name ?? "")) return true;
  if (note.type === "feedback" || !note.text.includes(".md")) return false;
  const entries = entriesOf(note).filter(({ kind, nodes }) => kind !== "heading" && nodes[0].kind !== "table");
  const points = ({ pointer, nodes, links }: Entry) => pointer || (nodes[0].kind === "row" && links.length);
  return entries.filter(points).length > (entries.length * 2) / 3;
});

/** The paths of the files that hold a folder's entries: its index, then its sub-indexes. */
export const indexPathsOf = (folder: Folder) => [
  INDEX_NAME,
  ...folder.notes.filter((note) => !note.problem && isSubIndex(note)).map(({ path }) => path),
];
