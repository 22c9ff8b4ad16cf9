import { addEntry, entryFor } from "@/lib/changes/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { lineLoads } from "@/lib/memory/client/load";
import { indexFormatOf } from "@/lib/memory/conventions";
import { type Entry, parseEntries } from "@/lib/memory/index/entries";
import { measureIndex, spliceLines } from "@/lib/memory/index/index-edit";
import { ownText } from "@/lib/memory/markdown/remove-links";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";

/** Puts an entry of an older index back after the one it followed, or, if it would not load there, where it does. */
function putBack(plan: PlanBuilder, folder: Folder, entry: Entry, old: Entry[]): void {
  const text = plan.text(indexFileOf(folder)) ?? "";
  const current = new Map(parseEntries(text).map((each) => [each.text, each]));
  const above = old.findLast(({ line, text }) => line < entry.line && current.has(text));
  const anchor = above && current.get(above.text);
  const line = anchor ? anchor.endLine + 1 : ([...current.values()].find(({ depth }) => depth !== 1)?.line ?? 1);
  const lines = text.split("\n");
  const skipsGap = above && entry.line > above.endLine + 1 && above.depth && line < lines.length && !lines[line - 1];
  const at = skipsGap ? line + 1 : line;
  const placed = spliceLines(text, at, at - 1, [entry.text]);
  const isPlaced =
    (anchor || !current.size || entry.line === old[0]?.line) &&
    lineLoads(measureIndex(placed, indexFormatOf(folder)), at);
  if (isPlaced) plan.edit(indexFileOf(folder), () => placed);
  else addEntry(plan, folder, entry.text, null);
}

/** Adds to today's index every entry of a lost one that it lacks. */
export function restoreLostIndex(plan: PlanBuilder, folder: Folder, lostText: string): void {
  const old = parseEntries(lostText);
  const current = parseEntries(plan.text(indexFileOf(folder)) ?? "");
  const keyOf = ({ pointer, text }: Entry) => pointer?.link.target ?? text;
  const present = new Set(current.map(keyOf));
  for (const entry of old) if (!present.has(keyOf(entry))) putBack(plan, folder, entry, old);
}

/**
 * Gives restored notes their entries: each the one it had in the newest of `pastIndexes` that lists it, else a new one,
 * unless it is one that may `stayUnlisted`.
 * A folder with no index gets none, since the client then lists every note by itself.
 */
export function restoreEntries(
  plan: PlanBuilder,
  folder: Folder,
  paths: string[],
  pastIndexes: Iterable<string>,
  stayUnlisted: Set<string>,
) {
  const index = plan.text(indexFileOf(folder));
  if (index === null) return;
  const notes = new Map(
    paths.map((path) => {
      const text = plan.text(fileIn(folder, path)) ?? "";
      return [path, { path, text, ...readNoteFields(text, plan.now, plan.now) }];
    }),
  );
  const scope = { ...folder, notes: [...folder.notes, ...notes.values()] };
  const pathOf = (link: Entry["links"][number]) => linkedPath(scope, INDEX_NAME, link) ?? "";
  for (const link of parseEntries(index).flatMap(({ links }) => links)) notes.delete(pathOf(link));
  for (const text of notes.size ? pastIndexes : []) {
    const old = parseEntries(text);
    for (const entry of old) {
      // A line shared with another note stayed in the index, so it must not come back a second time.
      const isOwn = entry.pointer && new Set(entry.links.map(pathOf).filter(Boolean)).size === 1;
      if (isOwn && entry.pointer && notes.delete(pathOf(entry.pointer.link)))
        putBack(plan, folder, { ...entry, text: ownText(entry) }, old);
    }
    if (!notes.size) break;
  }
  for (const note of notes.values())
    if (!stayUnlisted.has(fileIn(folder, note.path))) addEntry(plan, folder, entryFor(folder, note), note.type);
}
