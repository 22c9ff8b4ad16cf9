import { encodeLinkLabel, labelSpanOf } from "@/lib/memory/markdown/links";
import { ownText } from "@/lib/memory/markdown/remove-links";
import { type LinkScope, linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME } from "@/lib/memory/model";
import { replaceSpans } from "@/lib/memory/text";
import { oneLine } from "@/lib/memory/words";
import { type Entry, indentOf, parseEntries } from "./entries";
import { type EntryStyle, spliceLines } from "./index-edit";

/** The two parts of a pointer that a person writes: `- [title](file.md) — hook`. */
export interface EntryWords {
  title: string;
  hook: string;
}

/** The first pointer to a note, in the text of the folder's file `from`. */
export const findPointer = (index: string, folder: LinkScope, path: string, from = INDEX_NAME) =>
  parseEntries(index).find(({ pointer }) => pointer && linkedPath(folder, from, pointer.link) === path);

export const wordsOf = (entry: Entry | undefined): EntryWords => ({
  title: entry?.pointer?.link.label ?? "",
  hook: entry?.pointer?.hook ?? "",
});

/** The lines that are indented under a pointer, as they would be under one at the top level. */
export const linesUnder = (entry: Entry | undefined): string[] =>
  entry
    ? ownText(entry)
        .split("\n")
        .slice(1)
        .map((line) => line && " ".repeat(Math.max(2, indentOf(line) - indentOf(entry.text))) + line.trimStart())
    : [];

/** Rewrites the words of the pointer on a line. Its bullet, target, separator and emphasis stay. */
export function rewordPointer(index: string, line: number, words: Partial<EntryWords>, style: EntryStyle): string {
  const text = index.split("\n", line).at(-1) ?? "";
  const pointer = parseEntries(text)[0]?.pointer;
  if (!pointer) return index;
  const { link, separator } = pointer;
  let result = text;

  const hook = words.hook === undefined || words.hook === pointer.hook ? pointer.hook : oneLine(words.hook);
  if (hook !== pointer.hook) {
    const end = text.trimEnd().length;
    const emphasis = /^[*_`]{0,2}/.exec(text.slice(link.end))?.[0] ?? "";
    const joint = pointer.hook ? separator : style.separator;
    result = text.slice(0, link.end) + emphasis + (hook && joint + hook) + text.slice(end);
  }
  const title = words.title === link.label ? "" : oneLine(words.title ?? "");
  // Only a Markdown link has a title of its own.
  if (title && link.kind === "file") {
    result = replaceSpans(result, [{ ...labelSpanOf(text, link), text: encodeLinkLabel(title) }]);
  }
  return spliceLines(index, line, line, [result]);
}
