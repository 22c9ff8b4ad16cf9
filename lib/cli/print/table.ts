import { oneLine } from "@/lib/memory/text/words";
import { paint, type Style, safe } from "./terminal";

export type Cell = string | [text: string, style: Style];

const GAP = "  ";

/** The library takes longer to load than `list` takes to run, and Latin text has no need of it. */
const stringWidth = (text: string): number =>
  /^[ -~\xa1-\xac\xae-\u024f\u2010-\u2027]*$/.test(text) ? text.length : require("string-width").default(text);

function clip(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const chars = [...text].slice(0, width);
  while (chars.length && stringWidth(chars.join("")) >= width) chars.pop();
  return `${chars.join("")}…`;
}

/** Aligned columns on stdout. In a terminal, the last one is cut to fit the window. */
export function printTable(rows: Cell[][], indent = ""): void {
  const texts = rows.map((row) => row.map((cell) => safe(oneLine(typeof cell === "string" ? cell : cell[0]))));
  const widths: number[] = [];
  for (const row of texts) {
    for (const [i, text] of row.slice(0, -1).entries()) widths[i] = Math.max(widths[i] ?? 0, stringWidth(text));
  }
  const used = widths.reduce((sum, width) => sum + width + GAP.length, indent.length);
  const room = process.stdout.isTTY ? Math.max(30, process.stdout.columns - used) : 0;

  const lines = texts.map((row, r) => {
    const cells = row.map((text, i) => {
      const isLast = i === row.length - 1;
      const fitted = isLast
        ? room
          ? clip(text, room)
          : text
        : text + " ".repeat((widths[i] ?? 0) - stringWidth(text));
      const cell = rows[r]?.[i];
      return Array.isArray(cell) ? paint(cell[1], fitted) : fitted;
    });
    return `${(indent + cells.join(GAP)).trimEnd()}\n`;
  });
  process.stdout.write(lines.join(""));
}
