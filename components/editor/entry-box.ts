import { diffIndices } from "node-diff3";

/** The box in which some lines of an index are typed. They may not be one entry, or any, until the user is done. */
export interface EntryBox {
  value: string;
  /** The index, in which the box stands for `lineCount` lines from `line` on. */
  text: string;
  line: number;
  lineCount: number;
}

const NEW_LINE = "- ";
const hasWords = (line: string) => !/^\s*(?:[-*+]|\d+[.)])?\s*$/.test(line);
const linesOf = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);

/** With no lines, it is a box for a new one. */
export function openBox(text: string, line: number, lineCount: number): EntryBox {
  const lines = linesOf(text).slice(line - 1, line - 1 + lineCount);
  return { value: lineCount ? lines.join("\n") : NEW_LINE, text, line, lineCount };
}

/** A bullet or line break with nothing after it yet stays in the box, and out of the index. */
export function typeInBox(box: EntryBox, value: string): EntryBox {
  const typed = value.split("\n");
  const written = typed.slice(0, typed.findLastIndex(hasWords) + 1);
  const lines = linesOf(box.text).toSpliced(box.line - 1, box.lineCount, ...written);
  const ending = lines.length && (!box.text || box.text.endsWith("\n")) ? "\n" : "";
  return { value, text: lines.join("\n") + ending, line: box.line, lineCount: written.length };
}

/** The same box in an index that has changed around it. If its own lines changed, it shows what they became. */
export function followText(box: EntryBox, text: string): EntryBox {
  if (text === box.text) return box;
  const before = linesOf(box.text);
  const after = linesOf(text);
  const oldStart = box.line - 1;
  const oldEnd = oldStart + box.lineCount;
  let start = oldStart;
  let end = oldEnd;
  for (const { buffer1, buffer2 } of diffIndices(before, after)) {
    const [from, length] = buffer1;
    const [newFrom, newLength] = buffer2;
    const shift = newFrom + newLength - (from + length);
    if (from + length <= oldStart) {
      start = oldStart + shift;
      end = oldEnd + shift;
    } else if (from < oldEnd) {
      const isLineForLine = length === newLength;
      if (from < oldStart && !isLineForLine) start = newFrom;
      end = isLineForLine ? oldEnd + shift : Math.max(oldEnd + shift, newFrom + newLength);
    }
  }
  if (!box.lineCount) return { ...box, text, line: end + 1 };

  const own = before.slice(oldStart, oldEnd);
  const isSame = own.join("\n") === after.slice(start, end).join("\n");
  return isSame ? { ...box, text, line: start + 1 } : openBox(text, start + 1, end - start);
}
