import type { IndexLoad } from "@/lib/memory/client/load";
import { endsInFence } from "@/lib/memory/markdown/code-mask";

export interface IndexPart {
  text: string;
  /** The file's line on which `text` begins. */
  firstLine: number;
}

/** An index as the part that loads and the rest, each fit to render alone. Lines that Claude strips are blanked. */
export function splitAtCut(
  text: string,
  { cutAt, cutColumn, strippedLines }: Pick<IndexLoad, "cutAt" | "cutColumn" | "strippedLines">,
): [IndexPart, IndexPart | null] {
  const stripped = new Set(strippedLines);
  const lines = text.split("\n").map((line, i) => (stripped.has(i + 1) ? "" : line));
  if (cutAt === null) return [{ text: lines.join("\n"), firstLine: 1 }, null];

  const above = lines.slice(0, cutAt - 1);
  const below = lines.slice(cutAt - 1);
  if (cutColumn) {
    const [cutLine = ""] = below;
    above.push(cutLine.slice(0, cutColumn));
    below[0] = cutLine.slice(cutColumn);
  }
  // A fence or a table that the cut falls in is opened again below it.
  const isInFence = endsInFence(above.join("\n"));
  const tableTop = below[0]?.startsWith("|") ? above.findLastIndex((line) => !line.startsWith("|")) + 1 : above.length;
  const reopened = isInFence
    ? (above.findLast((line) => /^\s*(?:```|~~~)/.test(line)) ?? "```")
    : above.slice(tableTop, tableTop + 2);
  const rest = [reopened, below].flat();
  return [
    { text: above.join("\n"), firstLine: 1 },
    { text: rest.join("\n"), firstLine: cutAt - (rest.length - below.length) },
  ];
}
