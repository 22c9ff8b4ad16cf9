// Saving a file that was deleted on disk while it was being edited.

import { setEntry } from "@/lib/changes/entries/edit-index";
import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { restoreEntries } from "@/lib/changes/restore/entries";
import type { EntryWords } from "@/lib/memory/index/entry-words";
import type { Folder } from "@/lib/memory/model";
import { decode, toLf } from "@/lib/memory/text/text";

/** The versions that history has of a file, newest first. */
export type Past = (file: string) => Iterable<{ bytes: Uint8Array; mode: number }>;

/** Gives a file that the plan creates the encoding, BOM, line endings and mode that it last had. */
export function keepLastFormat(plan: PlanBuilder, file: string, past: Past): void {
  const [last] = past(file);
  const text = plan.text(file);
  if (!last || text === null || !decode(last.bytes)?.lossless) return;
  plan.put(file, { ...last, mtimeMs: "now" });
  plan.save(file, text);
}

function* pastTexts(past: Past, file: string): Generator<string> {
  for (const { bytes } of past(file)) yield toLf(decode(bytes)?.text ?? "");
}

/** Puts a note's entry back where it stood, with the words that the editor shows. One that never had any gets none. */
export function giveEntryBack(plan: PlanBuilder, folder: Folder, path: string, past: Past, words?: EntryWords): void {
  restoreEntries(plan, folder, [path], (file) => pastTexts(past, file), new Set([fileIn(folder, path)]));
  if (words?.title || words?.hook) setEntry(plan, folder, path, words);
}
