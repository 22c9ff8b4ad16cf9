import { type LinkScope, linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME } from "@/lib/memory/model";
import { oneLine } from "@/lib/memory/words";
import { type Entry, parseEntries } from "./entries";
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
    const safe = title.replaceAll("[", "(").replaceAll("]", ")");
    result = result.slice(0, link.start + 1) + safe + result.slice(link.start + 1 + link.label.length);
  }
  return spliceLines(index, line, line, [result]);
}

/** A line of a paragraph, which would run into a neighbour that no blank line keeps apart. */
const isProse = (line = "") => /^(?![-*+] |\d+[.)] |#{1,6} |\|)\S/.test(line);
const gapBetween = (above = "", below = "") => (above.trim() && isProse(below) ? [""] : []);

/** Moves an entry's lines to where another entry stands: before it when going up, after it when going down. */
export function moveEntry(index: string, entry: Entry, place: Entry): string {
  if (place.line === entry.line) return index;
  const [all, own] = [index.split("\n"), entry.text.split("\n")];
  const at = place.line < entry.line ? place.line : place.endLine + 1;
  const padded = [...gapBetween(all[at - 2], own[0]), ...own, ...gapBetween(own.at(-1), all[at - 1])];
  const shift = at < entry.line ? padded.length : 0;
  return removeEntry(spliceLines(index, at, at - 1, padded), {
    line: entry.line + shift,
    endLine: entry.endLine + shift,
  });
}

/** Takes an entry's lines out, with one of the blank lines if it stood between two. */
export function removeEntry(index: string, { line, endLine }: Pick<Entry, "line" | "endLine">): string {
  const lines = index.split("\n");
  const isAlone = (line === 1 || lines[line - 2] === "") && lines[endLine] === "" && endLine + 1 < lines.length;
  return spliceLines(index, line, endLine + Number(isAlone), gapBetween(lines[line - 2], lines[endLine]));
}
