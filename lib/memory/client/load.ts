import { blockComments } from "@/lib/memory/markdown/block-comments";
import { lineAt, replaceSpans, type Span, toLf } from "@/lib/memory/text/text";
import { asSent, withoutQuoteMarks } from "./as-sent";
import { clientFrontmatter } from "./client-fields";
import { BUDGET } from "./size-limits";

export interface IndexLoad {
  /** What Claude gets. */
  text: string;
  /** `lines` and `chars` are counted as Claude counts: after frontmatter, comments and outer white space go. */
  lines: number;
  chars: number;
  loadedLines: number;
  loadedChars: number;
  /** The first line of the file (1-based) that does not load whole; null when nothing is cut. */
  cutAt: number | null;
  /** How many characters of that line still load. Not 0 only when the first line is over the limit by itself. */
  cutColumn: number;
  /** Lines of the file that Claude never gets because they are frontmatter or comment. */
  strippedLines: number[];
}

/**
 * What the client loads from an index. `raw` is the file read as UTF-8, with its own BOM and line endings.
 * An `imported` index loads as an instruction file, which is not cut.
 */
export function loadIndex(raw: string, { agent, imported = false }: { agent: boolean; imported?: boolean }): IndexLoad {
  const isRaw = agent && !imported;
  const { source, removed } = isRaw ? { source: raw, removed: [] } : removals(raw);
  const kept = without(source, removed);
  const whole = kept.trim();
  const loaded = imported ? whole : !agent && isTooLarge(raw) ? "" : withinBudget(whole);
  const isCut = loaded.length < whole.length;
  const firstLost = kept.length - kept.trimStart().length + loaded.length + Number(whole[loaded.length] === "\n");
  const cutOffset = offsetInSource(firstLost, removed);
  const isCutInLine = isCut && loaded !== "" && whole[loaded.length] !== "\n";
  return {
    // Worked out when asked for: most callers want only the counts.
    get text() {
      // A warning follows text that was cut, which keeps its last blank lines from being trimmed.
      const sent = isCut ? asSent(loaded.replace(/\r$/, "")).trimStart() : asSent(loaded).trim();
      return agent ? sent : withoutQuoteMarks(sent);
    },
    lines: lineCount(whole),
    chars: whole.length,
    loadedLines: lineCount(loaded),
    loadedChars: loaded.length,
    cutAt: isCut ? lineAt(source, cutOffset) : null,
    cutColumn: isCutInLine ? columnAt(source, cutOffset) : 0,
    strippedLines: emptiedLines(source, removed),
  };
}

/** Whether a line of the file reaches Claude. */
export const lineLoads = (load: Pick<IndexLoad, "cutAt" | "strippedLines">, line: number) =>
  (load.cutAt === null || line < load.cutAt) && !load.strippedLines.includes(line);

/** How much of a run of lines, such as a section, is above the cut. */
export function shareAboveCut(
  { cutAt, cutColumn }: Pick<IndexLoad, "cutAt" | "cutColumn">,
  { line, endLine }: { line: number; endLine: number },
): "all" | "part" | "none" {
  if (cutAt === null || endLine < cutAt) return "all";
  return line < cutAt || (line === cutAt && cutColumn > 0) ? "part" : "none";
}

/** An instruction file or project index without what the client removes from it. */
export function loadedBody(raw: string): string {
  const { source, removed } = removals(raw);
  return without(source, removed).trim();
}

/** The frontmatter and comments to remove from `source`, which has LF line endings if there is such a comment. */
function removals(raw: string): { source: string; removed: Span[] } {
  const frontmatterOf = (text: string) => ({ start: 0, end: clientFrontmatter(text)?.bodyStart ?? 0 });
  if (raw.includes("<!--")) {
    const source = toLf(raw);
    const { end: offset } = frontmatterOf(source);
    const comments = blockComments(source.slice(offset));
    const moved = comments.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
    if (moved.length) return { source, removed: [{ start: 0, end: offset }, ...moved] };
  }
  return { source: raw, removed: [frontmatterOf(raw)] };
}

const without = (source: string, removed: Span[]) =>
  replaceSpans(
    source,
    removed.map((span) => ({ ...span, text: "" })),
  );

/** A BOM is no part of the first line. */
const columnAt = (text: string, offset: number) =>
  offset - (text.lastIndexOf("\n", offset - 1) + 1 || Number(text.startsWith("\uFEFF")));

const lineCount = (text: string) => (text ? lineAt(text, text.length) : 0);

const isTooLarge = (raw: string) =>
  raw.length * 3 > BUDGET.fileBytes && new TextEncoder().encode(raw).length > BUDGET.fileBytes;

function withinBudget(whole: string): string {
  const text = whole.split("\n", BUDGET.lines).join("\n");
  if (text.length <= BUDGET.chars) return text;
  const lastBreak = text.lastIndexOf("\n", BUDGET.chars);
  return text.slice(0, lastBreak > 0 ? lastBreak : BUDGET.chars);
}

const offsetInSource = (offset: number, removed: Span[]) =>
  removed.reduce((at, { start, end }) => (start <= at ? at + end - start : at), offset);

/** The lines that a removal touches and leaves nothing of. */
function emptiedLines(source: string, removed: Span[]): number[] {
  if (removed.every(({ start, end }) => start === end)) return [];
  // White space to `trim`, yet telling a removed line from one that was blank.
  const mark = "\u2029";
  const edits = removed.map((span) => ({
    ...span,
    text: source.slice(span.start, span.end).replace(/[^\n]+|(?<![^\n])(?=\n)/g, mark),
  }));
  const touched = replaceSpans(source, edits);
  const lines = touched.split("\n", lineAt(touched, touched.lastIndexOf(mark)));
  return lines.flatMap((line, i) => (line.includes(mark) && !line.trim() ? [i + 1] : []));
}
