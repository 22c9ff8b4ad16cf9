// A nested item means what it does by the items above it, so it must arrive under those same ones.
import { indentOf, isListItem } from "@/lib/memory/index/entries";
import { memoize } from "@/lib/memory/memoize";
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

/** For each line, the items that it is nested in, outermost first. None where the outermost is no item at the top level. */
function parentsOfEach(lines: Line[]): string[][] {
  const open: Line[] = [];
  return lines.map((line) => {
    while ((open.at(-1)?.indent ?? -1) >= line.indent) open.pop();
    const parents = open.every(({ text }) => isListItem(text)) ? open.map(({ text }) => text) : [];
    open.push(line);
    return parents;
  });
}

/** The lines of the items that each nested block stands under, up to one at the top level. */
export function parentsByBlock(blocks: Block[]): Map<Block, string[]> {
  const lines = linesIn(blocks);
  const parents = parentsOfEach(lines);
  return new Map(
    lines.flatMap(({ block, at }, i) => (at || indentOf(parents[i]?.[0] ?? " ") ? [] : [[block, parents[i] ?? []]])),
  );
}

/** Two pointers to one note are one item, whatever their words. */
const keyOf = (line: string) => /^\s*\S+ [*_]*\[[^\]]*\](\([^()]*\.md\))/.exec(line)?.[1] ?? comparable([line]);

function standsUnder(block: Block, parents: string[], lines: Line[]): boolean {
  const [own, path] = [linesIn([block]).map(({ text }) => comparable([text])), parents.map(keyOf).join()];
  const startsHere = (at: number) => own.every((text, i) => text === comparable([lines[at + i]?.text ?? ""]));
  return parentsOfEach(lines).some((above, at) => startsHere(at) && above.map(keyOf).join() === path);
}

const firstKeyOf = memoize(({ lines }: Block) => keyOf(lines[0] ?? ""));

/** Each block that starts with this item, and the blocks nested in it. */
function familiesOf(item: string, blocks: Block[]): Block[] {
  const key = keyOf(item);
  let level = Infinity;
  return blocks.filter((block) => {
    if (level < Infinity && indentOf(block.lines[0] ?? "") <= level) level = Infinity;
    if (level === Infinity && firstKeyOf(block) === key) level = indentOf(block.lines[0] ?? "");
    return level < Infinity;
  });
}

/** Puts a block last under its parents among `near`, adding those that are missing. False if even the outermost is. */
export function addUnderParents(block: Block, parents: string[], near: Block[]): boolean {
  let below = linesIn(familiesOf(parents[0] ?? "", near));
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
