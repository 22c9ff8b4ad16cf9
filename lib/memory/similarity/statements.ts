import { maskFences } from "@/lib/memory/markdown/code-mask";
import { bodyStartOf } from "@/lib/memory/note/frontmatter";
import type { Span } from "@/lib/memory/text/text";

/** A paragraph or a list item's own lines, or one sentence of that. */
export interface Statement extends Span {
  /** Where it begins, from 1. */
  line: number;
  /** As written, less the list marker. */
  text: string;
  /** The headings and parent items that it stands under, the outermost first. */
  under: string[];
}

const HEADING = /^ {0,3}(#{1,6}) +(.*)/;
const MARKER = /^([ \t]*)(?:(?:[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\] )?|> ?|(?=\||\*\*[^*]{1,40}(?::\*\*|\*\*:)))/;
const SENTENCE_END = /[.!?](?<!\b(?:e\.g|i\.e|vs|etc|ex)\.)[*_"”)]{0,3}\s+|[。！？]\s*/g;

const withoutComments = (text: string) =>
  text.includes("<!--")
    ? text.replace(/(?<!`)<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, " "))
    : text;

/** What a text says, block by block. Frontmatter, comments and fenced code say nothing here. */
export function blocksIn(text: string): Statement[] {
  const bodyStart = bodyStartOf(text);
  const masked = withoutComments(maskFences(text));
  const blocks: Statement[] = [];
  /** Headings rank 1 to 6, a paragraph 7, and list items from 8 by their indent. */
  const above: { rank: number; source: { text: string } }[] = [];
  let open: Statement | null = null;
  let next = 0;
  for (const [at, line] of masked.split("\n").entries()) {
    const offset = next;
    next += line.length + 1;
    if (offset < bodyStart || !/[\p{L}\d]/u.test(line)) {
      open = null;
      continue;
    }
    const heading = HEADING.exec(line);
    const marker = MARKER.exec(line);
    const end = offset + line.trimEnd().length;
    if (open && !heading && !marker) {
      open.end = end;
      open.text = masked.slice(open.start, end);
      continue;
    }
    const indent = line.length - line.trimStart().length;
    const rank = heading?.[1]?.length ?? (indent || marker?.[0].trim() ? 8 + indent : 7);
    while ((above.at(-1)?.rank ?? 0) >= rank) above.pop();
    // A paragraph leads into the list below it only if it ends in a colon.
    if (above.at(-1)?.rank === 7 && !/:\**$/.test(above.at(-1)?.source.text.slice(-4) ?? "")) above.pop();
    const start = offset + (marker?.[0].length ?? indent);
    const under = above.slice(-8).map(({ source }) => source.text);
    open = heading ? null : { line: at + 1, start, end, text: masked.slice(start, end), under };
    if (open) blocks.push(open);
    above.push({ rank, source: open ?? { text: heading?.[2] ?? "" } });
  }
  return blocks;
}

export function sentencesOf(block: Statement): Statement[] {
  const sentences: Statement[] = [];
  const ends: number[] = [];
  while (SENTENCE_END.test(block.text)) ends.push(SENTENCE_END.lastIndex);
  ends.push(block.text.length);
  let from = 0;
  let { line } = block;
  for (const to of ends) {
    const written = block.text.slice(from, to);
    const text = written.trimEnd();
    const start = block.start + from;
    if (text) sentences.push({ line, start, end: start + text.length, text, under: block.under });
    for (let at = written.indexOf("\n"); at !== -1; at = written.indexOf("\n", at + 1)) line++;
    from = to;
  }
  return sentences;
}

export function statementsIn(text: string): Statement[] {
  const statements: Statement[] = [];
  // `flatMap` would take longer than finding the sentences.
  for (const block of blocksIn(text)) for (const sentence of sentencesOf(block)) statements.push(sentence);
  return statements;
}
