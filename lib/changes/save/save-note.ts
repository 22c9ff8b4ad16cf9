import { setEntry } from "@/lib/changes/entries/edit-index";
import { fileIn } from "@/lib/changes/folder-file";
import { followRenames, refuseIfNameTaken } from "@/lib/changes/notes/rename-note";
import { conflictIn, indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { type EntryWords, findPointer, wordsOf } from "@/lib/memory/index/entry-words";
import { findNote } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { readFormFields } from "@/lib/memory/note/note-edit";
import { giveEntryBack, keepLastFormat, type Past } from "./save-again";
import { saveFile } from "./save-file";

export interface NoteSave {
  path: string;
  text: string;
  version: string | null;
  /** The entry as the user saw it and as they want it. The rest of the index may have changed meanwhile. */
  entry?: { before: EntryWords; after: EntryWords };
}

const isSame = (a: EntryWords, b: EntryWords) => a.title === b.title && a.hook === b.hook;

/**
 * Saves a note and its entry as one change. If its `name` changes, `[[links]]` to it follow.
 * A note that was deleted meanwhile comes back as it was kept, and with its entry.
 */
export function saveNote(plan: PlanBuilder, folder: Folder, save: NoteSave, past: Past): string {
  const { path, text, version, entry } = save;
  const summary = saveFile(plan, folder, path, text, version);
  if (version === null) keepLastFormat(plan, fileIn(folder, path), past);

  // A link leads only to a note that the folder has.
  const withNote = version === null ? plannedFolder(plan, folder) : folder;
  const pointer = findPointer(plan.text(indexFileOf(folder)) ?? "", withNote, path);
  if (version === null && !pointer) giveEntryBack(plan, withNote, path, past, entry?.after);
  else if (entry && !isSame(entry.before, entry.after)) {
    if (!isSame(wordsOf(pointer), entry.before)) throw conflictIn(indexFileOf(folder));
    setEntry(plan, withNote, path, entry.after);
  }
  const oldName = findNote(folder, path)?.name;
  const { name } = readFormFields(plan.text(fileIn(folder, path)) ?? "");
  if (oldName && name && name !== oldName) {
    refuseIfNameTaken(folder, path, name);
    followRenames(plan, folder, new Map([[path, { path, name }]]));
  }
  return summary;
}
