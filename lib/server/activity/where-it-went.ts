import { basename } from "node:path";
import { fileIn } from "@/lib/changes/folder-file";
import { type Change, type ChangedFile, isKnown } from "@/lib/changes/plan";
import { presentPathOf } from "@/lib/changes/restore/moves";
import { undoneIds } from "@/lib/changes/undo/undone";
import type { History } from "@/lib/disk/history/history";
import type { Workspace } from "@/lib/disk/workspace";
import { findNote, getFolder } from "@/lib/memory/lookup";
import { INDEX_NAME } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { placeOf } from "./views";

/** The first line that a change added to a file. */
function firstNewLine({ blobs }: History, { before, after }: ChangedFile): number | null {
  if (!isKnown(before) || !isKnown(after)) return null;
  const old = new Set(blobs.text(before.version)?.split("\n"));
  const lines = blobs.text(after.version)?.split("\n") ?? [];
  return lines.findIndex((line) => line.trim() && !old.has(line)) + 1 || null;
}

/** A record has no field for a promotion or a merge, but its summary has always begun with the word. */
function fateOf({ summary, files }: Change, gone: ChangedFile, dir: string) {
  const written = files.filter(({ file, after }) => after && basename(file) !== INDEX_NAME);
  if (gone.movedTo) return { fate: "moved", into: written.find(({ file }) => file === gone.movedTo) } as const;
  if (summary.startsWith("Promote ")) {
    const outside = written.filter(({ file }) => !isInside(dir, file));
    return { fate: "promoted", into: outside[0] } as const;
  }
  if (summary.startsWith("Merge ")) {
    return { fate: "merged", into: written.find(({ file }) => summary.endsWith(basename(file))) } as const;
  }
  return { fate: "deleted", into: undefined } as const;
}

/** What became of a note that is no longer in its folder. Null when history does not show it leaving. */
export function whereItWent({ history, model }: Workspace, folderId: string, path: string) {
  const folder = getFolder(model, folderId);
  const changes = history.list();
  const isOwn = ({ file }: ChangedFile) => file === fileIn(folder, path);
  const change = changes.find(({ files }) => files.some(isOwn));
  const gone = change?.files.find(isOwn);
  if (!change || !gone || gone.after) return null;
  const { fate, into } = fateOf(change, gone, folder.path);
  return {
    fate,
    changeId: change.id,
    at: change.at,
    by: change.by,
    to: into ? placeOf(model, presentPathOf(changes, change.id, into.file)) : null,
    line: into && fate === "promoted" ? firstNewLine(history, into) : null,
  };
}

/** Where a note that stayed in memory was last promoted to. Null if never, or if that was undone. */
export function promotedTo({ history, model }: Workspace, folderId: string, path: string) {
  const note = findNote(getFolder(model, folderId), path);
  const changes = history.list();
  const undone = undoneIds(changes);
  const change = changes.find(
    ({ id, promotes }) =>
      !undone.has(id) && promotes?.some((file) => presentPathOf(changes, id, file) === note?.realFile),
  );
  const into = change?.files.find(({ file }) => basename(file) !== INDEX_NAME);
  if (!change || !into) return null;
  return {
    at: change.at,
    to: placeOf(model, presentPathOf(changes, change.id, into.file)),
    line: firstNewLine(history, into),
  };
}
