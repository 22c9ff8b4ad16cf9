import { readingOf } from "@/lib/disk/transcripts/catch-up";
import { usageOf } from "@/lib/disk/transcripts/usage";
import type { Workspace } from "@/lib/disk/workspace";
import type { Folder, Model, Note } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";

const foldersByFile = memoize(
  ({ folders }: Model) =>
    new Map(folders.flatMap((folder) => folder.notes.map(({ file }): [string, Folder] => [file, folder]))),
);

/** In how many conversations Claude opened a note. Null when transcripts are off, unread so far, or all gone. */
export function openedCount(workspace: Workspace, note: Note): number | null {
  const usage = usageOf(workspace);
  const folder = usage && foldersByFile(workspace.model).get(note.file);
  return folder && usage.ofFolder(folder).conversations ? usage.ofNote(note).opened : null;
}

/** For the pages: each folder's conversations, and those of its notes that were opened, by path. */
export function usageView(workspace: Workspace) {
  const usage = usageOf(workspace);
  if (!usage) return null;
  const folders = workspace.model.folders.map((folder) => {
    const notes = folder.notes
      .map((note) => [note.path, usage.ofNote(note)] as const)
      .filter(([, { opened }]) => opened);
    return [folder.id, { ...usage.ofFolder(folder), notes: Object.fromEntries(notes) }] as const;
  });
  return Object.fromEntries(folders);
}

/** How much was read, and what was not. */
export function readingSummary(workspace: Workspace) {
  const reading = readingOf(workspace);
  if (!reading) return null;
  const skipped = { broken: 0, huge: 0, unknown: 0, halfWritten: 0 };
  for (const { scanned } of reading.entries) {
    for (const kind of ["broken", "huge", "unknown"] as const) skipped[kind] += scanned.skipped[kind];
    skipped.halfWritten += Number(scanned.halfWritten);
  }
  const conversations = usageOf(workspace)?.conversations ?? 0;
  return { files: reading.entries.length, conversations, skipped, unreadable: reading.unreadable };
}
