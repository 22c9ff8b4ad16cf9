import { type IndexLoad, loadIndex } from "@/lib/memory/client/load";
import { type Entry, parseEntries } from "./entries";

/** What decides how an index's text counts against the budget. */
export interface IndexFormat {
  agent: boolean;
  /** An instruction file imports it, so it is not cut. */
  imported?: boolean;
  crlf: boolean;
}

export const measureIndex = (text: string, { agent, imported, crlf }: IndexFormat): IndexLoad =>
  loadIndex(crlf ? text.replaceAll("\n", "\r\n") : text, { agent, imported });

/** The pointers and facts that do not load whole. */
export const entriesPastCut = (entries: Entry[], { cutAt }: Pick<IndexLoad, "cutAt">) =>
  cutAt === null ? [] : entries.filter(({ kind, endLine }) => kind !== "heading" && endLine >= cutAt);

/** Entries that load from `before`, are still in `after`, and no longer load. */
export function entriesPushedOut(before: string, after: string, format: IndexFormat): Entry[] {
  const now = measureIndex(after, format);
  if (now.cutAt === null) return [];
  const wasCutAt = measureIndex(before, format).cutAt ?? Infinity;
  const loaded = new Set(parseEntries(before).flatMap(({ text, endLine }) => (endLine < wasCutAt ? text : [])));
  return entriesPastCut(parseEntries(after), now).filter(({ text }) => loaded.has(text));
}

export type Budget = Pick<IndexLoad, "lines" | "chars" | "loadedLines" | "cutAt">;
export const budgetOf = ({ lines, chars, loadedLines, cutAt }: IndexLoad): Budget => ({
  lines,
  chars,
  loadedLines,
  cutAt,
});
