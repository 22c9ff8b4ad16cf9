import { type IndexLoad, lineLoads, loadIndex } from "@/lib/memory/client/load";
import { encodeLinkLabel, encodeLinkTarget } from "@/lib/memory/markdown/links";
import { oneLine } from "@/lib/memory/words";
import { type Entry, indentOf, isListItem, parseEntries } from "./entries";

// An index is never regenerated: these edit its lines. Text has LF endings.

/** What decides how an index's text counts against the budget. */
export interface IndexFormat {
  agent: boolean;
  crlf: boolean;
}

export const measureIndex = (text: string, { agent, crlf }: IndexFormat): IndexLoad =>
  loadIndex(crlf ? text.replaceAll("\n", "\r\n") : text, { agent });

/** Entries that load from `before`, are still in `after`, and no longer load. */
export function entriesPushedOut(before: string, after: string, format: IndexFormat): Entry[] {
  const [was, now] = [measureIndex(before, format), measureIndex(after, format)];
  if (now.cutAt === null) return [];
  const loaded = parseEntries(before).filter((entry) => lineLoads(was, entry.endLine));
  const texts = new Set(loaded.map((entry) => entry.text));
  return parseEntries(after).filter(
    (entry) => entry.kind !== "heading" && texts.has(entry.text) && !lineLoads(now, entry.endLine),
  );
}

export interface EntryStyle {
  bullet: string;
  separator: string;
}

export function formatEntry(entry: { title: string; path: string; hook: string }, style: EntryStyle): string {
  const title = encodeLinkLabel(oneLine(entry.title));
  const hook = oneLine(entry.hook);
  return `${style.bullet} [${title}](${encodeLinkTarget(entry.path)})${hook ? style.separator + hook : ""}`;
}

/** Puts `replacement` in place of lines `from` to `to` (1-based, inclusive). With `to = from - 1` it inserts. */
export function spliceLines(text: string, from: number, to: number, replacement: string[]): string {
  const endsInBreak = text === "" || text.endsWith("\n");
  const lines = text === "" ? [] : (endsInBreak ? text.slice(0, -1) : text).split("\n");
  const result = lines.slice(0, from - 1).concat(replacement, lines.slice(to));
  return result.join("\n") + (endsInBreak && result.length ? "\n" : "");
}

/**
 * Adds an entry where it loads: after the last loading pointer that `isNeighbour` accepts, else after the last
 * loading pointer, else at the end. In a full index that pushes others out: see `entriesPushedOut`.
 */
export function insertEntry(text: string, line: string, format: IndexFormat, isNeighbour?: (entry: Entry) => boolean) {
  const entries = parseEntries(text);
  const load = measureIndex(text, format);
  const pointers = entries.filter((entry) => entry.pointer && lineLoads(load, entry.endLine + 1));
  const title = entries[0]?.depth === 1 ? entries[0] : undefined;
  const anchors = [isNeighbour && pointers.findLast(isNeighbour), pointers.at(-1), entries.at(-1), pointers[0], title];

  const after = (anchor: Entry | undefined) => {
    // Past the rest of a nested list, which would otherwise come under the new entry.
    const below = anchor ? entries.slice(entries.indexOf(anchor) + 1) : [];
    const nested = below.findIndex((entry) => !indentOf(entry.text));
    const last = below.slice(0, nested < 0 ? undefined : nested).at(-1) ?? anchor;
    const at = last?.endLine ?? (entries[0] ? entries[0].line - 1 : text.split("\n").length - 1);
    const gap = anchor && !anchor.pointer && !isListItem(anchor.text) ? [""] : [];
    const [, number, mark] = /^(\d+)([.)]) /.exec(anchor?.text ?? "") ?? [];
    const styled = number ? line.replace(/^[-*+](?= )/, `${Number(number) + 1}${mark}`) : line;
    return { text: spliceLines(text, at + 1, at, [...gap, styled]), line: at + gap.length + 1 };
  };
  for (const anchor of anchors) {
    const placed = anchor && after(anchor);
    if (placed && lineLoads(measureIndex(placed.text, format), placed.line)) return placed.text;
  }
  return after(undefined).text;
}
