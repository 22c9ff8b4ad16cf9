import { addEntries, entryFor } from "@/lib/changes/entries/add-entries";
import { askAbout, deleteNotes } from "@/lib/changes/notes/delete-notes";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import type { Card } from "@/lib/memory/cards";
import { reachOf } from "@/lib/memory/index/reach";
import { type LineRange, nodesOn, removeLines } from "@/lib/memory/index/remove";
import { parseIndex } from "@/lib/memory/index/tree";
import type { Folder } from "@/lib/memory/model";
import { stampModified } from "@/lib/memory/note/frontmatter-edit";
import { spliceLines, toLf } from "@/lib/memory/text/text";
import { shorten, withoutKeys } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";

/** For a plan's summary. */
export const describeCard = ({ note, title, path, folder }: Card) =>
  note ? path : `“${shorten(withoutKeys(title.replace(/\S*…$/, "")), 40)}” in the index of ${folder.name}`;

/** Removes entries by their lines, which must be those of the file as the plan so far leaves it. */
export function removeEntryLines(plan: PlanBuilder, file: string, ranges: LineRange[]): void {
  askAbout(plan, nodesOn(parseIndex(plan.text(file) ?? ""), ranges).under);
  plan.edit(file, (text) => removeLines(text, ranges, plan));
}

/** Removes notes with their entries, and facts from their indexes. */
export function removeCards(plan: PlanBuilder, cards: Card[], alsoLines = (_: Card): LineRange[] => []): void {
  for (const { file } of cards) plan.expect(file.file, file.version);
  for (const [folder, own] of groupBy(new Set(cards), (card) => card.folder)) {
    const ranges = own.flatMap((card) =>
      card.lines ? { line: card.lines.from, endLine: card.lines.to } : alsoLines(card),
    );
    const paths = own.flatMap(({ note }) => note?.path ?? []);
    // Facts go first, while their line numbers hold.
    if (ranges.length && folder.index) plan.expect(folder.index.file, folder.index.version);
    if (ranges.length) removeEntryLines(plan, indexFileOf(folder), ranges);
    if (paths.length) deleteNotes(plan, folder, paths);
    if (ranges.length) keepInReach(plan, folder, ranges);
  }
}

/** A fact may hold the only link to a note, which then gets an entry of its own. */
function keepInReach(plan: PlanBuilder, folder: Folder, removed: LineRange[]): void {
  const after = plannedFolder(plan, folder);
  const stranded = after.notes.filter(({ path }) => {
    const at = reachOf(folder).get(path)?.line ?? 0;
    const wasInFact = removed.some(({ line, endLine }) => line <= at && at <= endLine);
    return wasInFact && reachOf(after).get(path)?.reach === "none";
  });
  const entries = stranded.map((note) => ({ line: entryFor(folder, note), type: note.type }));
  if (entries.length) addEntries(plan, folder, entries);
}

export function rewriteFact(plan: PlanBuilder, card: Card, text: string): string {
  const { file, lines } = card;
  plan.expect(file.file, file.version);
  const replacement = toLf(text).trimEnd().split("\n");
  if (lines) plan.save(file.file, spliceLines(file.text, lines.from, lines.to, replacement));
  return `Edit ${describeCard(card)}`;
}

/** Dates a note today. Claude goes by the file's time, so a note with no frontmatter has only that set. */
export function refreshNote(plan: PlanBuilder, { file, version, text }: Card["file"]): void {
  plan.expect(file, version);
  plan.save(file, stampModified(text, plan.now));
  const content = plan.content(file);
  if (content) plan.put(file, { bytes: content.bytes, mode: content.mode, mtimeMs: plan.now });
}
