import { type Entry, parseEntries } from "@/lib/memory/index/entries";
import { blockComments } from "@/lib/memory/markdown/block-comments";
import { endsInFence } from "@/lib/memory/markdown/code-mask";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { lineAt } from "@/lib/memory/text";
import { oneLine } from "@/lib/memory/words";

/** An entry, or a whole table or comment, with the lines that stand between it and the one before. */
export interface Block {
  lead: string[];
  lines: string[];
  entry: Entry;
}

/** An index as a tree that gives its exact text back. The root holds the title and what precedes the first section. */
export interface Section {
  heading: Block | null;
  depth: number;
  blocks: Block[];
  children: Section[];
}

export const isTable = ({ lines }: Block) => lines.every((line) => line.startsWith("|"));

export const isComment = ({ lines }: Block) => /^ {0,3}<!--/.test(lines[0] ?? "");

export const titleOf = ({ heading }: Section) => oneLine(heading?.lines[0]?.replace(/^#+/, "") ?? "").toLowerCase();

export const sectionsOf = (section: Section): Section[] => [section, ...section.children.flatMap(sectionsOf)];

/** Whatever followed a code fence that is never closed would be code too. */
export function withFenceClosed(text: string): string {
  if (!endsInFence(text)) return text;
  const closed = [...new Set(text.match(/`{3,}|~{3,}/g))]
    .slice(0, 10)
    .map((marker) => `${text.trimEnd()}\n${marker}\n`);
  return closed.find((tried) => !endsInFence(tried)) ?? text;
}

/** A comment is one entry whatever it holds: taken apart, its lines would start to load, or hide others. */
function wholeEntries(text: string): Entry[] {
  const offset = text.length - bodyOf(text).length;
  const comments = blockComments(text.slice(offset));
  if (!comments.length) return parseEntries(text);
  const lines = text.split("\n");
  const masked = [...lines];
  const lastLines = new Map<number, number>();
  let [first, last] = [0, 0];
  for (const { start, end } of comments) {
    const line = lineAt(text, offset + start);
    if (line > last) first = line;
    last =
      line +
      text
        .slice(offset + start, offset + end)
        .trimEnd()
        .split("\n").length -
      1;
    // Read as a heading, it neither continues an entry nor is continued.
    masked.fill("", first, last)[first - 1] = "# comment";
    lastLines.set(first, last);
  }
  return parseEntries(masked.join("\n")).map((entry) => {
    const endLine = lastLines.get(entry.line);
    if (!endLine) return entry;
    return { ...entry, kind: "fact", depth: 0, endLine, text: lines.slice(entry.line - 1, endLine).join("\n") };
  });
}

export function readSections(text: string): { root: Section; tail: string[] } {
  const lines = text.split("\n");
  const entries = wholeEntries(text);
  const headings = entries.filter(({ depth }) => depth);
  const top = entries.find(({ text }) => !text.trimStart().startsWith("<!--"));
  const title = headings.findLast(({ depth }) => depth === 1) === top ? top : undefined;
  const root: Section = { heading: null, depth: 0, blocks: [], children: [] };
  const open = [root];
  let read = 0;
  for (const entry of entries) {
    const block = { lead: lines.slice(read, entry.line - 1), lines: entry.text.split("\n"), entry };
    read = entry.endLine;
    if (entry.depth && entry !== title) {
      while ((open.at(-1)?.depth ?? 0) >= entry.depth) open.pop();
      const section = { heading: block, depth: entry.depth, blocks: [], children: [] };
      open.at(-1)?.children.push(section);
      open.push(section);
      continue;
    }
    const { blocks } = open.at(-1) ?? root;
    const last = blocks.at(-1);
    if (last && isTable(last) && isTable(block) && !block.lead.length) last.lines.push(...block.lines);
    else blocks.push(block);
  }
  return { root, tail: lines.slice(read) };
}

export const linesOf = (root: Section): string[] =>
  sectionsOf(root)
    .flatMap(({ heading, blocks }) => (heading ? [heading, ...blocks] : blocks))
    .flatMap(({ lead, lines }) => [...lead, ...lines]);
