import { type Entry, parseEntries } from "@/lib/memory/entries";
import { oneLine } from "@/lib/memory/words";

/** An entry, or a whole table, with the lines that stand between it and the one before. */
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

export const isTable = ({ lines }: Block) => lines[0]?.startsWith("|") ?? false;

export const titleOf = ({ heading }: Section) => oneLine(heading?.lines[0]?.replace(/^#+/, "") ?? "").toLowerCase();

export const sectionsOf = (section: Section): Section[] => [section, ...section.children.flatMap(sectionsOf)];

export function readSections(text: string): { root: Section; tail: string[] } {
  const lines = text.split("\n");
  const entries = parseEntries(text);
  const headings = entries.filter(({ depth }) => depth);
  const title = headings.findLast(({ depth }) => depth === 1) === headings[0] ? headings[0] : undefined;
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
