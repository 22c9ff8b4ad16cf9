import { addEntry, entryFor } from "@/lib/changes/entries/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import type { EntryWords } from "@/lib/memory/index/entry-words";
import type { Folder } from "@/lib/memory/model";
import { fileNameFor, type NewNote, newNoteText } from "@/lib/memory/note/new-note";
import { readFormFields } from "@/lib/memory/note/note-edit";
import { memoize } from "@/lib/memory/util/memoize";

/** An API memory directory has no index, and must not be given one. */
export const takesEntries = (folder: Folder) => folder.kind !== "custom" || folder.index !== null;

const lowerCasePaths = memoize(({ notes }: Folder) => new Set(notes.map(({ path }) => path.toLowerCase())));

/** Ignores letter case, since the folder may be synced to a disk that does. */
export const isTaken = (plan: PlanBuilder, folder: Folder, path: string) =>
  plan.exists(fileIn(folder, path)) || lowerCasePaths(folder).has(path.toLowerCase());

/** The entry for a note's text; words that are given replace its name and description. */
export function entryWith(folder: Folder, path: string, text: string, words?: Partial<EntryWords>) {
  const { name, description, type } = readFormFields(text);
  const described = { name: words?.title?.trim() || name || null, description: description || null };
  return { line: entryFor(folder, { path, text, ...described }, words?.hook), type };
}

/** Adds a note under a free name in the folder's style, with its entry. Returns its path. */
export function addNote(plan: PlanBuilder, folder: Folder, text: string, words?: Partial<EntryWords>): string {
  const { name, type } = readFormFields(text);
  if (!name.trim()) throw new UserError("bad-request", "Give the note a name: its file is named after it.");
  const path = fileNameFor(name, type, conventionsOf(folder), (candidate) => isTaken(plan, folder, candidate));
  plan.saveNote(fileIn(folder, path), text);
  if (takesEntries(folder)) addEntry(plan, folder, entryWith(folder, path, text, words).line, type);
  return path;
}

export const createNote = (plan: PlanBuilder, folder: Folder, note: Omit<NewNote, "modifiedMs">) =>
  addNote(plan, folder, newNoteText({ ...note, modifiedMs: plan.now }, conventionsOf(folder).shape));
