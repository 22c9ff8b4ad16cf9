import { type Entry, indentOf, isTableRule, parseEntries } from "./entries";
import { spliceLines } from "./index-edit";

/** A line of a paragraph, which would run into a neighbour that no blank line keeps apart. */
const isProse = (line = "") => /^(?![-*+] |\d+[.)] |#{1,6} |\|)\S/.test(line);
const opensTable = (above: string, below: string) => below.startsWith("|") && !above.startsWith("|");
const gapBetween = (above = "", below = "") =>
  above.trim() && (isProse(below) || opensTable(above, below)) ? [""] : [];

/** The entries as rows to reorder: a table's rule is part of its header. */
export function movableEntries(index: string): Entry[] {
  return parseEntries(index).flatMap((entry, i, all) => {
    const rule = all[i + 1];
    if (isTableRule(entry.text) && all[i - 1]?.endLine === entry.line - 1) return [];
    if (!isTableRule(rule?.text) || rule?.line !== entry.endLine + 1) return entry;
    return { ...entry, endLine: rule.endLine, text: `${entry.text}\n${rule.text}` };
  });
}

/** How deep an entry lies: by its indentation, or as a row under a table's header. */
function levelOf(entries: Entry[], at: number): number {
  const [entry, above] = [entries[at], entries[at - 1]];
  const isRow = entry?.text[0] === "|" && above?.text[0] === "|" && above.endLine === entry.line - 1;
  return isRow ? 1 : indentOf(entry?.text ?? "");
}

/** For siblings that begin at `starts` and run to `limit`: where the one at `from` ends, and before which it goes. */
function moveAmong(starts: number[], limit: number, from: number, to: number) {
  const after = (at: number) => starts.find((start) => start > at) ?? limit;
  const end = after(from);
  const target = to < from ? (starts.findLast((start) => start <= to) ?? starts[0] ?? from) : after(Math.max(to, end));
  if (to === from || (target >= from && target <= end)) return null;
  return { end, target, position: target < from ? target : target - (end - from) };
}

/**
 * Moves one of `movableEntries` towards another's position, with all that is under it, and never out from under its own
 * parent or table header. Gives its new position too. Null when it cannot go that way.
 */
export function moveEntry(index: string, entries: Entry[], from: number, to: number) {
  if (entries[from]?.depth) return moveSection(index, entries, from, to);
  const levels = entries.map((_, at) => levelOf(entries, at));
  const level = levels[from] ?? 0;
  const first = levels.findLastIndex((other, i) => i < from && other < level) + 1;
  const limit = [...levels, -1].findIndex((other, i) => i > from && other < level);
  const starts = levels.flatMap((other, i) => (i >= first && i < limit && other === level ? i : []));
  const move = moveAmong(starts, limit, from, to);
  if (!move) return null;
  const { end, target, position } = move;

  const span = { line: entries[from]?.line ?? 1, endLine: entries[end - 1]?.endLine ?? 1 };
  const all = index.split("\n");
  const own = all.slice(span.line - 1, span.endLine);
  const at = target < from ? (entries[target]?.line ?? 1) : (entries[target - 1]?.endLine ?? 0) + 1;
  const padded = [...gapBetween(all[at - 2], own[0]), ...own, ...gapBetween(own.at(-1), all[at - 1])];
  const shift = target < from ? padded.length : 0;
  const text = removeEntry(spliceLines(index, at, at - 1, padded), {
    line: span.line + shift,
    endLine: span.endLine + shift,
  });
  return { text, position };
}

/** Takes an entry's lines out, with one of the blank lines if it stood between two. */
export function removeEntry(index: string, { line, endLine }: Pick<Entry, "line" | "endLine">): string {
  const lines = index.split("\n");
  const isAlone = (line === 1 || lines[line - 2] === "") && lines[endLine] === "" && endLine + 1 < lines.length;
  return spliceLines(index, line, endLine + Number(isAlone), gapBetween(lines[line - 2], lines[endLine]));
}

/** A heading passes whole sections only, so that no entry comes under another heading. */
function moveSection(index: string, entries: Entry[], from: number, to: number) {
  const depth = entries[from]?.depth ?? 0;
  const hasTitle = entries[0]?.depth === 1 && entries.filter((entry) => entry.depth === 1).length === 1;
  const starts = entries.flatMap((entry, i) => (entry.depth && entry.depth <= depth && (i || !hasTitle) ? i : []));
  const move = starts.includes(from) ? moveAmong(starts, entries.length, from, to) : null;
  if (!move) return null;
  const { end, target, position } = move;

  const lines = index.replace(/\n$/, "").split("\n");
  const lineOf = (at: number) => (entries[at]?.line ?? lines.length + 1) - 1;
  const [a = 0, b = 0, c = 0] = [from, end, target].sort((x, y) => x - y).map(lineOf);
  // Two neighbouring runs of lines swap. The blank lines after each stay where they are.
  const [first, firstGap] = splitOffBlanks(lines.slice(a, b));
  const [second, secondGap] = splitOffBlanks(lines.slice(b, c));
  const text = spliceLines(index, a + 1, c, [...second, ...firstGap, ...first, ...secondGap]);
  return { text, position };
}

function splitOffBlanks(lines: string[]): [string[], string[]] {
  const length = lines.findLastIndex((line) => line.trim()) + 1;
  return [lines.slice(0, length), lines.slice(length)];
}
