import { type EntryWords, findPointer, wordsOf } from "@/lib/memory/index/entry-words";
import { findNote } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { readFormFields } from "@/lib/memory/note/note-edit";
import { setEntry } from "./edit-index";
import { fileIn } from "./folder-file";
import { conflictIn, indexFileOf, type PlanBuilder } from "./plan-builder";
import { followRenames, refuseIfNameTaken } from "./rename-note";
import { saveFile } from "./save-file";

export interface NoteSave {
  path: string;
  text: string;
  version: string | null;
  /** The entry as the user saw it and as they want it. The rest of the index may have changed meanwhile. */
  entry?: { before: EntryWords; after: EntryWords };
}

const isSame = (a: EntryWords, b: EntryWords) => a.title === b.title && a.hook === b.hook;

/** Saves a note and its entry as one change. If its `name` changes, `[[links]]` to it follow. */
export function saveNote(plan: PlanBuilder, folder: Folder, { path, text, version, entry }: NoteSave): string {
  const summary = saveFile(plan, folder, path, text, version);
  if (entry && !isSame(entry.before, entry.after)) {
    const onDisk = wordsOf(findPointer(plan.text(indexFileOf(folder)) ?? "", folder, path));
    if (!isSame(onDisk, entry.before)) throw conflictIn(indexFileOf(folder));
    setEntry(plan, folder, path, entry.after);
  }
  const oldName = findNote(folder, path)?.name;
  const { name } = readFormFields(plan.text(fileIn(folder, path)) ?? "");
  if (oldName && name && name !== oldName) {
    refuseIfNameTaken(folder, path, name);
    followRenames(plan, folder, new Map([[path, { path, name }]]));
  }
  return summary;
}
