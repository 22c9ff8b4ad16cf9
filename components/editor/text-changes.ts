import { diffIndices } from "node-diff3";

interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** What differs, in order, as offsets into `before`. Replacing only that keeps a caret where it is. */
export function changesBetween(before: string, after: string): TextChange[] {
  const lines = before.split(/(?<=\n)/);
  let line = 0;
  let offset = 0;
  return diffIndices(lines, after.split(/(?<=\n)/)).map(({ buffer1: [start], buffer1Content, buffer2Content }) => {
    for (; line < start; line++) offset += lines[line]?.length ?? 0;
    return narrowed(offset, buffer1Content.join(""), buffer2Content.join(""));
  });
}

function narrowed(offset: number, before: string, after: string): TextChange {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: offset + head, to: offset + before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** Where a caret stands after the changes. Text that is added right at it goes after it. */
export function caretAfter(changes: TextChange[], caret: number): number {
  return changes
    .filter(({ from }) => from < caret)
    .reduce((moved, { from, to, insert }) => moved + insert.length - (Math.min(to, caret) - from), caret);
}
