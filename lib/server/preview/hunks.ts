import { diffArrays } from "diff";

const CONTEXT = 3;
const MOST_MS = 500;

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** Each starts with a space, `+` or `-`. */
  lines: string[];
}

/** Each with its line break, so that a last line without one differs from the same line with one. */
const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * The lines that stay, in order. Comparing costs the square of the differences, so lines that only one side has are left
 * out of it: then taking thousands of entries out of an index costs no more than reading it.
 */
function keptLines(old: string[], next: string[]): string[] | undefined {
  const inOld = new Set(old);
  const inNext = new Set(next);
  const parts = diffArrays(
    old.filter((line) => inNext.has(line)),
    next.filter((line) => inOld.has(line)),
    { timeout: MOST_MS },
  );
  return parts?.flatMap(({ added, removed, value }) => (added || removed ? [] : value));
}

/** Every line of both texts, marked as in a hunk. */
function markedLines(old: string[], next: string[], kept: string[]): string[] {
  const marked: string[] = [];
  let oldAt = 0;
  let nextAt = 0;
  for (const line of [...kept, undefined]) {
    while (old[oldAt] !== line) marked.push(`-${old[oldAt++]}`);
    while (next[nextAt] !== line) marked.push(`+${next[nextAt++]}`);
    if (line !== undefined) marked.push(` ${line}`);
    oldAt++;
    nextAt++;
  }
  return marked;
}

/** What differs between two texts with LF endings. Null when finding that out would take too long. */
export function hunksOf(before: string, after: string): Hunk[] | null {
  const old = linesOf(before);
  const next = linesOf(after);
  const kept = keptLines(old, next);
  if (!kept) return null;

  const marked = markedLines(old, next, kept);
  const isShown = new Uint8Array(marked.length);
  for (const [at, line] of marked.entries()) {
    if (line[0] !== " ") isShown.fill(1, Math.max(0, at - CONTEXT), at + CONTEXT + 1);
  }
  const hunks: Hunk[] = [];
  let oldStart = 1;
  let newStart = 1;
  for (const [at, line] of marked.entries()) {
    if (isShown[at] && !isShown[at - 1]) hunks.push({ oldStart, newStart, lines: [] });
    if (isShown[at]) hunks.at(-1)?.lines.push(line.replace(/\n$/, ""));
    if (line[0] !== "+") oldStart++;
    if (line[0] !== "-") newStart++;
  }
  return hunks;
}
