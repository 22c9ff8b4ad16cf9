// A nested item means what it does by the items above it, so it must arrive under those same ones.
import { indentOf, isListItem } from "@/lib/memory/index/entries";
import { comparable, indentedTo } from "./blocks";
import { type Block, isComment } from "./sections";

/** A comment counts as one line at the top level, which ends a list. */
const linesIn = (blocks: Block[]) =>
  blocks
    .flatMap((block) =>
      isComment(block)
        ? { block, at: 0, text: "<!--", indent: 0 }
        : block.lines.map((text, at) => ({ block, at, text, indent: indentOf(text) })),
    )
    .filter(({ text }) => text.trim());

type Line = ReturnType<typeof linesIn>[number];

function parentsAt(lines: Line[], at: number): string[] {
  const parents: string[] = [];
  let level = lines[at]?.indent ?? 0;
  for (const { text, indent } of level ? lines.slice(0, at).reverse() : []) {
    if (indent >= level) continue;
    if (!isListItem(text)) break;
    parents.unshift(text);
    level = indent;
  }
  return level ? [] : parents;
}

/** The lines of the items that a block is nested in, outermost first. */
export function parentsOf(blocks: Block[], block: Block): string[] {
  const lines = indentOf(block.lines[0] ?? "") ? linesIn(blocks) : [];
  return parentsAt(
    lines,
    lines.findIndex((line) => line.block === block),
  );
}

/** Two pointers to one note are one item, whatever their words. */
const keyOf = (line: string) => /^\s*\S+ [*_]*\[[^\]]*\](\([^()]*\.md\))/.exec(line)?.[1] ?? comparable([line]);

function standsUnder(block: Block, parents: string[], lines: Line[]): boolean {
  const [own, path] = [linesIn([block]).map(({ text }) => comparable([text])), parents.map(keyOf).join()];
  const startsHere = (at: number) => own.every((text, i) => text === comparable([lines[at + i]?.text ?? ""]));
  return lines.some((_, at) => startsHere(at) && parentsAt(lines, at).map(keyOf).join() === path);
}

/** Puts a block last under its parents among `near`, adding those that are missing. False if even the outermost is. */
export function addUnderParents(block: Block, parents: string[], near: Block[]): boolean {
  let below = linesIn(near);
  if (standsUnder(block, parents, below)) return true;
  let last: Line | undefined;
  let indent = 0;
  const missing = [...parents];
  while (missing[0] !== undefined) {
    const key = keyOf(missing[0]);
    const level = last ? below[0]?.indent : 0;
    const isAnywhere = !last && key.startsWith("(");
    const at = below.findIndex((line) => (isAnywhere || line.indent === level) && keyOf(line.text) === key);
    const parent = below[at];
    if (!parent) break;
    const end = below.findIndex((line, i) => i > at && line.indent <= parent.indent);
    below = below.slice(at + 1, end < 0 ? undefined : end);
    last = below.at(-1) ?? parent;
    missing.shift();
    // Siblings line up, also where one index indents by two and the other by four.
    indent = below[0]?.indent ?? parent.indent + parent.text.trimStart().indexOf(" ") + 1;
  }
  if (!last) return false;
  if (!missing.length && comparable(below.map(({ text }) => text)).includes(comparable(block.lines))) return true;
  const added = [...missing, ...block.lines];
  const { lines } = last.block;
  // A wrapped line stays with the item that it continues.
  const next = lines.findIndex((line, at) => at > last.at && isListItem(line));
  lines.splice(next < 0 ? lines.length : next, 0, ...indentedTo(added, indent));
  return true;
}
