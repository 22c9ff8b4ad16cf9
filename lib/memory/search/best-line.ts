import { matchSpans } from "@/lib/memory/text/fold";
import { lineAt } from "@/lib/memory/text/text";
import { shorten } from "@/lib/memory/text/words";
import type { Searchable } from "./searchable";
import type { Term } from "./term";

const EXCERPT = 220;
const LINES_TRIED = 40;

/** The first line with the most terms on it. Its excerpt takes in the lines that a phrase runs on to. */
export function bestLine(item: Searchable, terms: Term[]): { line: number; excerpt: string } {
  const needsFolding = terms.some(
    ({ pattern, broken }) => pattern.test(item.foldedLines) || broken?.test(item.foldedLines),
  );
  const text = needsFolding ? item.text : item.unfolded;
  // When only the file's name matches, its first words stand in.
  let best = { at: Math.max(0, text.search(/\S/)), found: "", count: 0 };
  for (const term of terms) {
    const pattern = new RegExp(term.pattern, "gi");
    for (let tried = 0; tried < LINES_TRIED && best.count < terms.length; tried++) {
      const match = pattern.exec(text);
      if (!match) break;
      pattern.lastIndex = text.indexOf("\n", pattern.lastIndex) + 1 || text.length;
      const lines = text.slice(text.lastIndexOf("\n", match.index) + 1, pattern.lastIndex);
      const count = terms.filter((other) => other.pattern.test(lines)).length;
      if (count > best.count) best = { at: match.index, found: match[0], count };
    }
  }
  const line = lineAt(text, best.at);
  const lastLine = line + best.found.split("\n").length - 1;
  const lines = item.source.text.split("\n", lastLine).slice(line - 1);
  const whole = lines.map((one, i) => (i ? one.replace(/^[\s>]+/, "") : one)).join(" ");
  return { line, excerpt: around(whole, best.at - text.lastIndexOf("\n", best.at), terms) };
}

function around(whole: string, column: number, terms: Term[]): string {
  if (whole.length <= EXCERPT) return whole.trim();
  // Folding can change lengths, so the column only says roughly where to look.
  const near = Math.max(0, column - 400);
  const found =
    near +
    (matchSpans(
      whole.slice(near, near + 800),
      terms.map(({ text }) => text),
    )[0]?.start ?? 0);
  const from = Math.max(0, found - 60);
  const tail = whole.slice(from, from + EXCERPT + 1).replace(/^[\udc00-\udfff]/, "");
  return (from ? "…" : "") + shorten(tail, EXCERPT).trim();
}
