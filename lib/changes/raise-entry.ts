import { conventionsOf } from "@/lib/memory/conventions";
import { parseEntries } from "@/lib/memory/index/entries";
import { entriesPushedOut, insertEntry, spliceLines } from "@/lib/memory/index/index-edit";
import type { Folder } from "@/lib/memory/model";
import { plainText, plural, shorten } from "@/lib/memory/words";
import { conflictIn, indexFileOf, type PlanBuilder } from "./plan-builder";

/** Moves the entry that starts on `line` up to where it loads. */
export function raiseEntry(plan: PlanBuilder, folder: Folder, line: number, version: string): string {
  const file = indexFileOf(folder);
  plan.expect(file, version);
  const before = plan.text(file) ?? "";
  const entry = parseEntries(before).find((candidate) => candidate.line === line);
  if (!entry) throw conflictIn(file);
  const format = conventionsOf(folder);
  const after = insertEntry(spliceLines(before, entry.line, entry.endLine, []), entry.text, format);
  const pushed = entriesPushedOut(before, after, format).length;
  if (pushed) plan.notice(`The index is full: ${plural(pushed, "other entry", "other entries")} will no longer load.`);
  plan.edit(file, () => after);
  return `Move up "${shorten(plainText(entry.text), 50)}"`;
}
