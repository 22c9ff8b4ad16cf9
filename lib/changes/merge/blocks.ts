// What two blocks of an index have in common, and how one takes in what the other adds.
import { indentOf } from "@/lib/memory/index/entries";
import { memoize } from "@/lib/memory/memoize";
import { stemOf } from "@/lib/memory/paths";
import { oneLine } from "@/lib/memory/words";
import { type Block, isTable } from "./sections";

/** Lines without the spelling that does not count, so that one such text includes another only by whole lines. */
export const comparable = (lines: string[]) =>
  `\n${lines
    .map((line) => oneLine(line).replace(/^[*+] /, "- "))
    .filter(Boolean)
    .join("\n")}\n`;

/** A block's lines, moved sideways so that the first has this indentation. What is not under that stays as it is. */
export function indentedTo(lines: string[], indent: number): string[] {
  const own = indentOf(lines[0] ?? "");
  return lines.map((line, i) =>
    own === indent || (i && indentOf(line) <= own)
      ? line
      : " ".repeat(indentOf(line) - own + indent) + line.trimStart(),
  );
}

const missingFrom = (own: string[], lines: string[]) =>
  lines.filter((line) => line.trim() && !comparable(own).includes(comparable([line])));

const startOf = memoize(({ lines }: Block) => comparable(lines.slice(0, 1)));
const startAlike = (a: Block, b: Block) => startOf(a) === startOf(b);

/** True when a table with the same header took the rows. */
export function addRows(block: Block, near: Block[]): boolean {
  const table = near.find((own) => isTable(own) && startAlike(own, block));
  const rows = block.lines.filter((line) => !/^[|:\s-]*$/.test(line));
  table?.lines.push(...missingFrom(table.lines, rows));
  return table !== undefined;
}

/** An item with at most one level of items under it. In a deeper list a line could land under the wrong parent. */
const isFlatList = ({ lines: [first = "", ...below] }: Block) =>
  /^[-*+] /.test(first) && below.every((line) => /^(?: {2}|\t)[-*+] /.test(line));

/** True when the same list item took the items under this one. */
export function addSubItems(block: Block, near: Block[]): boolean {
  const item = isFlatList(block) ? near.find((own) => startAlike(own, block) && isFlatList(own)) : undefined;
  item?.lines.push(...missingFrom(item.lines, block.lines));
  return item !== undefined;
}

const wordsOf = (text: string) => ` ${oneLine(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " "))} `;

/** Whether a clause of the line starts with the text: "do not use pnpm" does not say "use pnpm". */
function says(line: string, text: string): boolean {
  const [whole, part] = [oneLine(line), oneLine(text)];
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    const opens = /(?:[—–:：;→)\]*_`]|\s-|\.md) ?$/.test(whole.slice(Math.max(at - 4, 0), at));
    if (opens && !/[\p{L}\p{N}]/u.test(whole.charAt(at + part.length))) return true;
  }
  return !part;
}

/** Adds to a pointer what another pointer to the same note says: its title, its hook and the lines under it. */
export function joinPointers(twin: Block, { entry: { pointer }, lines }: Block): void {
  const [first = "", ...below] = twin.lines;
  const [label, hook] = [pointer?.link.label ?? "", pointer?.hook ?? ""];
  const isKnownLabel = [first, stemOf(pointer?.link.target ?? ""), hook].some((text) =>
    wordsOf(text).includes(wordsOf(label.replace(/\.md$/, ""))),
  );
  const added = [isKnownLabel ? "" : label, says(first, hook) ? "" : hook].filter(Boolean).join(": ");
  const separator = twin.entry.pointer?.hook || first !== twin.entry.text.split("\n")[0] ? "; " : " — ";
  twin.lines = [
    added ? first.trimEnd() + separator + added : first,
    ...below,
    ...missingFrom(twin.lines, indentedTo(lines, indentOf(first)).slice(1)),
  ];
}
