import { maskFences } from "./code-mask";

/** The client's limits on an index. */
export const BUDGET = {
  lines: 200,
  /** UTF-16 code units, not bytes. */
  chars: 25_000,
  /** From here the client asks the model to compact the index... */
  pruneLines: 160,
  /** ...to under this. */
  aimLines: 140,
  aimChars: 17_500,
} as const;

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
  /** Lines of the file that Claude never gets because they are frontmatter or comment. */
  strippedLines: number[];
}

interface SourceLine {
  text: string;
  number: number;
}

/** What the client loads from an index. `raw` is the file read as UTF-8, with its own line endings. */
export function loadIndex(raw: string, { agent }: { agent: boolean }): IndexLoad {
  const source = raw.split("\n").map((text, i) => ({ text, number: i + 1 }));
  const kept = agent ? source : withoutComments(withoutFrontmatter(raw, source));
  const keptNumbers = new Set(kept.map((line) => line.number));

  const whole = kept
    .map((line) => line.text)
    .join("\n")
    .trim();
  const lines = whole ? whole.split("\n") : [];
  let text = lines.slice(0, BUDGET.lines).join("\n");
  let wholeLines = Math.min(lines.length, BUDGET.lines);
  if (text.length > BUDGET.chars) {
    const lastBreak = text.lastIndexOf("\n", BUDGET.chars);
    text = text.slice(0, lastBreak > 0 ? lastBreak : BUDGET.chars);
    wholeLines = lastBreak > 0 ? text.split("\n").length : 0;
  }
  const first = kept.findIndex((line) => line.text.trim());
  return {
    text,
    lines: lines.length,
    chars: whole.length,
    loadedLines: text ? Math.max(1, wholeLines) : 0,
    loadedChars: text.length,
    cutAt: text.length < whole.length ? (kept[first + wholeLines]?.number ?? null) : null,
    strippedLines: source.filter((line) => !keptNumbers.has(line.number)).map((line) => line.number),
  };
}

/** Whether a line of the file reaches Claude. */
export const lineLoads = (load: Pick<IndexLoad, "cutAt" | "strippedLines">, line: number) =>
  (load.cutAt === null || line < load.cutAt) && !load.strippedLines.includes(line);

function withoutFrontmatter(raw: string, lines: SourceLine[]): SourceLine[] {
  if (!/^\ufeff?---[ \t]*\r?\n/.test(raw)) return lines;
  const closing = lines.findIndex((line, i) => i > 0 && line.text.trimEnd() === "---");
  return closing === -1 ? lines : lines.slice(closing + 1);
}

function withoutComments(lines: SourceLine[]): SourceLine[] {
  if (!lines.some((line) => line.text.includes("<!--"))) return lines;
  const masked = maskFences(lines.map((line) => line.text).join("\n")).split("\n");
  const kept: SourceLine[] = [];
  let [removed, inList] = [false, false];
  for (let i = 0; i < lines.length; i++) {
    const line = masked[i] ?? "";
    if (/^\S/.test(line)) inList = /^(?:[-*+]|\d+[.)]) /.test(line);
    let end = /^ {0,3}<!--/.test(line) && !inList ? i : lines.length;
    while (end < lines.length && !lines[end]?.text.includes("-->")) end++;
    const last = lines[end];
    if (!last) {
      kept.push(lines[i] as SourceLine);
      continue;
    }
    removed = true;
    i = end;
    const rest = last.text.slice(last.text.indexOf("-->") + 3);
    if (rest.trim()) kept.push({ ...last, text: rest });
    else while (/^\r?$/.test(lines[i + 1]?.text ?? "end")) i++;
  }
  return removed ? kept.map((line) => ({ ...line, text: line.text.replace(/\r$/, "") })) : kept;
}
