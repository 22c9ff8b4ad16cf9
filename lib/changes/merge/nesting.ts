// A nested item means what it does by the items above it, so it must arrive under those same ones.
import { indentOf, isListItem } from "@/lib/memory/index/entries";
import { comparable } from "./blocks";
import { type Block, isComment } from "./sections";

const linesIn = (blocks: Block[]) =>
  blocks
    .filter((block) => !isComment(block))
    .flatMap((block) => block.lines.map((text, at) => ({ block, at, text, indent: indentOf(text) })))
    .filter(({ text }) => text.trim());

/** The lines of the items that a block is nested in, outermost first. */
export function parentsOf(blocks: Block[], block: Block): string[] {
  const parents: string[] = [];
  let level = indentOf(block.lines[0] ?? "");
  for (const { text, indent } of level ? linesIn(blocks.slice(0, blocks.indexOf(block))).reverse() : []) {
    if (indent >= level) continue;
    if (!isListItem(text)) break;
    parents.unshift(text);
    level = indent;
  }
  return level ? [] : parents;
}

/** Two pointers to one note are one item, whatever their words. */
const keyOf = (line: string) => /^\s*\S+ [*_]*\[[^\]]*\](\([^()]*\.md\))/.exec(line)?.[1] ?? comparable([line]);

/** Puts a block last under its parents among `near`, adding those that are missing. False if even the outermost is. */
export function addUnderParents(block: Block, parents: string[], near: Block[]): boolean {
  let below = linesIn(near);
  let last: (typeof below)[number] | undefined;
  let shift = 0;
  const missing = [...parents];
  while (missing[0] !== undefined) {
    const key = keyOf(missing[0]);
    const level = last ? below[0]?.indent : 0;
    const at = below.findIndex(({ text, indent }) => indent === level && keyOf(text) === key);
    const parent = below[at];
    if (!parent) break;
    const end = below.findIndex(({ indent }, i) => i > at && indent <= parent.indent);
    below = below.slice(at + 1, end < 0 ? undefined : end);
    last = below.at(-1) ?? parent;
    const own = indentOf(missing.shift() ?? "");
    // Siblings line up, also where one index indents by two and the other by four.
    shift = below[0] ? below[0].indent - indentOf(missing[0] ?? block.lines[0] ?? "") : parent.indent - own;
  }
  if (!last) return false;
  if (!missing.length && comparable(below.map(({ text }) => text)).includes(comparable(block.lines))) return true;
  const shifted = (line: string) => (shift ? " ".repeat(Math.max(0, indentOf(line) + shift)) + line.trimStart() : line);
  last.block.lines.splice(last.at + 1, 0, ...[...missing, ...block.lines].map(shifted));
  return true;
}
