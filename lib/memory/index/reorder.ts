import type { Entry } from "./entries";
import { spliceLines } from "./index-edit";

/** A line of a paragraph, which would run into a neighbour that no blank line keeps apart. */
const isProse = (line = "") => /^(?![-*+] |\d+[.)] |#{1,6} |\|)\S/.test(line);
const gapBetween = (above = "", below = "") => (above.trim() && isProse(below) ? [""] : []);

/** Moves an entry's lines to where another entry stands: before it when going up, after it when going down. */
export function moveEntry(index: string, entry: Entry, place: Entry): string {
  if (place.line === entry.line) return index;
  const [all, own] = [index.split("\n"), entry.text.split("\n")];
  const at = place.line < entry.line ? place.line : place.endLine + 1;
  const padded = [...gapBetween(all[at - 2], own[0]), ...own, ...gapBetween(own.at(-1), all[at - 1])];
  const shift = at < entry.line ? padded.length : 0;
  return removeEntry(spliceLines(index, at, at - 1, padded), {
    line: entry.line + shift,
    endLine: entry.endLine + shift,
  });
}

/** Takes an entry's lines out, with one of the blank lines if it stood between two. */
export function removeEntry(index: string, { line, endLine }: Pick<Entry, "line" | "endLine">): string {
  const lines = index.split("\n");
  const isAlone = (line === 1 || lines[line - 2] === "") && lines[endLine] === "" && endLine + 1 < lines.length;
  return spliceLines(index, line, endLine + Number(isAlone), gapBetween(lines[line - 2], lines[endLine]));
}

/**
 * Moves a heading with all that is under it, past whole sections only, so that no entry comes under another heading.
 * Gives the heading's new position among the entries too. Null when it cannot go that way.
 */
export function moveSection(index: string, entries: Entry[], from: number, to: number) {
  const depth = entries[from]?.depth ?? 0;
  const hasTitle = entries[0]?.depth === 1 && entries.filter((entry) => entry.depth === 1).length === 1;
  const starts = entries.flatMap((entry, i) => (entry.depth && entry.depth <= depth && (i || !hasTitle) ? i : []));
  if (!starts.includes(from)) return null;
  const endOf = (at: number) => starts.find((start) => start > at) ?? entries.length;
  const end = endOf(from);
  const target = to < from ? (starts.findLast((start) => start <= to) ?? starts[0] ?? from) : endOf(Math.max(to, end));
  if (target >= from && target <= end) return null;

  const lines = index.replace(/\n$/, "").split("\n");
  const lineOf = (at: number) => (entries[at]?.line ?? lines.length + 1) - 1;
  const [a = 0, b = 0, c = 0] = [from, end, target].sort((x, y) => x - y).map(lineOf);
  // Two neighbouring runs of lines swap. The blank lines after each stay where they are.
  const [first, firstGap] = splitOffBlanks(lines.slice(a, b));
  const [second, secondGap] = splitOffBlanks(lines.slice(b, c));
  const text = spliceLines(index, a + 1, c, [...second, ...firstGap, ...first, ...secondGap]);
  return { text, position: target < from ? target : target - (end - from) };
}

function splitOffBlanks(lines: string[]): [string[], string[]] {
  const length = lines.findLastIndex((line) => line.trim()) + 1;
  return [lines.slice(0, length), lines.slice(length)];
}
