import type { Card } from "@/lib/memory/cards";
import { append } from "@/lib/memory/group-by";
import { spliceLines } from "@/lib/memory/index/index-edit";
import { reachOf } from "@/lib/memory/index/reach";
import type { Folder } from "@/lib/memory/model";
import { stampModified } from "@/lib/memory/note/frontmatter-edit";
import { toLf } from "@/lib/memory/text";
import { shorten, withoutKeys } from "@/lib/memory/words";
import { addEntries, entryFor } from "./add-entries";
import { deleteNotes } from "./delete-notes";
import type { PlanBuilder } from "./plan-builder";
import { plannedFolder } from "./planned-folder";

/** For a plan's summary. */
export const describeCard = ({ note, title, path, folder }: Card) =>
  note ? path : `“${shorten(withoutKeys(title.replace(/\S*…$/, "")), 40)}” in the index of ${folder.name}`;

/** Removes lines, and the blank line that would otherwise be left doubled or at an end. */
function withoutLines(text: string, { from, to }: NonNullable<Card["lines"]>): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const isBlank = (line: number) => lines[line - 1]?.trim() === "";
  if (isBlank(to + 1) && (from === 1 || isBlank(from - 1))) return spliceLines(text, from, to + 1, []);
  return spliceLines(text, to === lines.length && isBlank(from - 1) ? from - 1 : from, to, []);
}

/** Removes notes with their entries, and facts from their indexes. */
export function removeCards(plan: PlanBuilder, cards: Card[]): void {
  const notes = new Map<Folder, string[]>();
  // Facts go first and from the bottom up, while their line numbers hold.
  const ordered = [...new Set(cards)].sort((a, b) => (b.lines?.from ?? 0) - (a.lines?.from ?? 0));
  for (const { file, lines, folder, path } of ordered) {
    plan.expect(file.file, file.version);
    if (lines) plan.edit(file.file, (text) => withoutLines(text, lines));
    else append(notes, folder, path);
  }
  for (const [folder, paths] of notes) deleteNotes(plan, folder, paths);
  for (const folder of new Set(cards.flatMap(({ lines, folder }) => (lines ? folder : [])))) keepInReach(plan, folder);
}

/** A fact may hold the only link to a note, which then gets an entry of its own. */
function keepInReach(plan: PlanBuilder, folder: Folder): void {
  const after = plannedFolder(plan, folder);
  const stranded = after.notes.filter(
    ({ path }) => reachOf(folder).get(path)?.line && reachOf(after).get(path)?.reach === "none",
  );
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
