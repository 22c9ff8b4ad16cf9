import { join } from "node:path";
import { addEntry, entryFor } from "@/lib/changes/entries/add-entries";
import { fitIndex, fitIndexInSteps } from "@/lib/changes/fit/fit-index";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import { keepOneNote, mergeNotes } from "@/lib/changes/notes/merge-notes";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { removeEntryLines } from "@/lib/changes/review/cards";
import { indexFormatOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { insertEntry } from "@/lib/memory/index/add";
import { measureIndex } from "@/lib/memory/index/budget";
import type { Entry } from "@/lib/memory/index/entries";
import type { Folder, Note } from "@/lib/memory/model";
import type { Fix } from "./finding";
import type { FolderContext } from "./rule";

// Fixes that more than one rule offers.

export const fitFix = (folder: Folder, kind: Fix["kind"], { opened }: FolderContext): Fix => ({
  kind,
  action: "fit-index",
  label: "Fit the index",
  apply: (plan) => fitIndex(plan, folder, { opened }),
  applyInSteps: (plan) => fitIndexInSteps(plan, folder, { opened }),
});

export const deleteFix = (folder: Folder, path: string): Fix => ({
  kind: "choice",
  label: "Delete the note",
  apply: (plan) => deleteNotes(plan, folder, [path]),
});

export const pairFixes = (folder: Folder, first: string, second: string): Fix[] => [
  {
    kind: "choice",
    label: `Keep only ${first}`,
    keeps: join(folder.path, first),
    apply: (plan) => keepOneNote(plan, folder, first, second),
  },
  {
    kind: "choice",
    label: `Merge into ${first}`,
    keeps: join(folder.path, first),
    apply: (plan) => mergeNotes(plan, folder, first, second),
  },
];

/** Unless it is to go whole, the lines under it are left to the user's choice. */
export const removeEntryFix = (file: string, entry: Entry, isWhole = true): Fix => ({
  kind: "choice",
  label: "Remove the entry",
  apply(plan) {
    removeEntryLines(plan, file, [isWhole ? entry : { line: entry.line, endLine: entry.line }]);
    return "Remove an entry";
  },
});

/** Adds a note's entry, and refuses if any of the index would then be cut. */
export function addEntryIfRoom(plan: PlanBuilder, folder: Folder, note: Note): string {
  const line = entryFor(folder, note);
  const format = indexFormatOf(folder);
  const text = plan.text(indexFileOf(folder)) ?? "";
  if (measureIndex(insertEntry(text, line, format, note.type), format).cutAt !== null) {
    throw new UserError("bad-request", `The index of ${folder.name} has no room for more entries. Fit it first.`);
  }
  addEntry(plan, folder, line, note.type);
  return `Add an entry for ${note.path}`;
}
