import type { Span } from "@/lib/memory/text/text";
import { htmlBlockEnd, interruptsAsHtml } from "./html-blocks";

// Markdown's top-level blocks, split where the client splits them. That is near CommonMark but not the same (an
// indented comment does not end a paragraph, say), so a Markdown library would give other answers.

export interface Block extends Span {
  kind: "code" | "definition" | "html" | "item" | "prose";
}

const BLANK = /^[ \t]*$/;
const INDENTED = /^(?: {4}| {0,3}\t)/;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const RULE = /^ {0,3}([-_*])[ \t]*(?:\1[ \t]*){2,999}$/;
const QUOTE = /^ {0,3}>/;
const ITEM = /^( {0,3}(?:[*+-]|\d{1,9}[.)]))(?:[ \t]|$)/;
const DEFINITION = /^ {0,3}\[[^[\]]+\]: *\S+(?: +["'(].*["')])? *$/;
const UNDERLINE = /^ {0,3}(?:=+|-+) *$/;
const NOT_A_TITLE = /^(?:\s*$|(?:[*+-]|\d{1,9}[.)]) | {4}| {0,3}(?:\t|```|~~~|[>#]|<[^>]+>$))/;

/** `text` has LF line endings. A block's span includes its last line break. */
export function blocksOf(text: string): Block[] {
  const lines = text.split("\n");
  const find = (from: number, test: (line: string) => boolean) => {
    let at = from;
    while (at < lines.length && !test(lines[at] ?? "")) at++;
    return at;
  };
  let titleEnd = 0;

  /** The kind of the block that starts on a line, and the line after its last. */
  function blockAt(first: number, line: string): [Block["kind"], number] {
    const next = first + 1;
    if (INDENTED.test(line)) return ["code", next];
    const fence = FENCE.exec(line)?.[1];
    if (fence) return ["code", find(next, (l) => /^ {0,3}[~`]+ *$/.test(l) && l.trimStart().startsWith(fence)) + 1];
    if (DEFINITION.test(line)) return ["definition", next];
    if (HEADING.test(line) || RULE.test(line)) return ["prose", next];
    if (QUOTE.test(line)) return ["prose", /^[ >]*$/.test(line) ? next : find(next, endsQuote)];
    if (ITEM.test(line)) return ["item", find(next, endsItem(line))];
    const htmlEnd = htmlBlockEnd(line);
    if (htmlEnd) return ["html", find(first, (l) => htmlEnd.test(l)) + 1];
    // The search for an underline is kept for the next paragraph, so that no line is searched twice.
    if (titleEnd <= first) titleEnd = find(next, (l) => UNDERLINE.test(l) || NOT_A_TITLE.test(l));
    const isTitle = UNDERLINE.test(lines[titleEnd] ?? "") && !NOT_A_TITLE.test(line);
    return ["prose", isTitle ? titleEnd + 1 : find(next, endsParagraph)];
  }

  const blocks: Block[] = [];
  for (let at = 0, offset = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const start = offset;
    const [kind, after] = BLANK.test(line) ? [null, at + 1] : blockAt(at, line);
    for (; at < after; at++) offset += (lines[at]?.length ?? 0) + 1;
    if (kind) blocks.push({ kind, start, end: Math.min(offset, text.length) });
  }
  return blocks;
}

const endsParagraph = (line: string) =>
  /^ *$|^ {0,3}(?:[*+-]|1[.)]) /.test(line) ||
  [RULE, HEADING, QUOTE, FENCE].some((start) => start.test(line)) ||
  interruptsAsHtml(line);

const endsQuote = (line: string) => endsParagraph(line) || /^ {1,3}<!--/.test(line);

const indentOf = (line: string) => line.search(/[^ ]/);

/** Gives a test to call on each line after an item's first, in order: true on the first that is not part of it. */
function endsItem(opening: string): (line: string) => boolean {
  const marker = ITEM.exec(opening)?.[1] ?? "";
  let previous = opening.slice(marker.length);
  const gap = indentOf(previous);
  const indent = marker.length + (gap < 0 || gap > 4 ? 1 : gap);
  const starts = (line: string, start: RegExp) => indentOf(line) < Math.min(4, indent) && start.test(line);
  let afterBlank = !previous.trim();

  return (line) => {
    if (starts(line, /^ *(?:```|~~~|#|<(?:[a-z].*>|!--))/i) || starts(line, ITEM) || starts(line, RULE)) return true;
    const spaced = line.replaceAll("\t", "    ");
    if (!line.trim()) afterBlank = true;
    else if (indentOf(spaced) < indent) {
      const followsText = indentOf(previous) < 4 && !starts(previous, /^ *(?:```|~~~|#)/) && !starts(previous, RULE);
      if (afterBlank || !followsText) return true;
    }
    previous = spaced.slice(indent);
    return false;
  };
}
