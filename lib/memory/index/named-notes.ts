import { linksOf } from "@/lib/memory/markdown/resolve-link";
import type { Folder, Note, TextFile } from "@/lib/memory/model";
import { isMarkdownPath, stemOf } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";

/** A place in a file that leads to a note. `end` is an offset. */
export interface Lead {
  path: string;
  line: number;
  end: number;
}

const NAME = /[\p{L}\p{N}][\p{L}\p{N}\p{M}_./-]{0,300}/gu;
/** `plan-*`, or a range such as `p6-*`…`p16-*`. */
const FAMILY = /`([^\s`*]{2,100})\*(?:\.md)?`(?: ?(?:…|\.{2,3}|–|to) ?`([^\s`*]{2,100})\*(?:\.md)?`)?/g;
const MOST_FAMILIES = 100;
let collator: Intl.Collator | undefined;

/** The first collator takes a third as long to make as Node takes to start, so it is made when it is needed. */
function inNumberOrder(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}

const pathsByName = memoize((notes: Note[]) => {
  const paths = notes.map(({ path }) => path).filter(isMarkdownPath);
  // Later pairs win, so a whole path beats the name of a file in a sub-folder.
  return new Map([
    ...paths.map((path) => [stemOf(path), path] as const),
    ...paths.map((path) => [path.slice(0, -".md".length), path] as const),
  ]);
});

const couldBeAWord = (name: string) => !(/[_/-]/.test(name) && /\p{L}/u.test(name));

/** Notes that a file names without `.md`. A name that could be a plain word counts only in backticks. */
export function namedNotes({ notes }: Folder, file: TextFile): Lead[] {
  const paths = pathsByName(notes);
  const links = linksOf(file);
  const leads: Lead[] = [];
  let nextLink = 0;
  let lineStart = 0;
  let families = 0;
  for (const [i, text] of file.text.split("\n").entries()) {
    for (const { 0: word, index } of text.matchAll(NAME)) {
      const name = paths.has(word) ? word : word.replace(/[._/-]{1,3}$/, "");
      const path = paths.get(name);
      if (!path) continue;
      const start = lineStart + index;
      while ((links[nextLink]?.end ?? Number.POSITIVE_INFINITY) <= start) nextLink++;
      const isInLink = (links[nextLink]?.start ?? Number.POSITIVE_INFINITY) <= start;
      const isCode = text[index - 1] === "`" && text[index + name.length] === "`";
      if (!isInLink && (isCode || !couldBeAWord(name))) leads.push({ path, line: i + 1, end: start + name.length });
    }
    for (const { 0: written, 1: first = "", 2: last = first, index } of text.matchAll(FAMILY)) {
      if (++families > MOST_FAMILIES) break;
      const end = lineStart + index + written.length;
      for (const { path } of notes) if (isInFamily(path, first, last)) leads.push({ path, line: i + 1, end });
    }
    lineStart += text.length + 1;
  }
  return leads;
}

function isInFamily(path: string, first: string, last: string): boolean {
  if (path.startsWith(first) || path.startsWith(last)) return true;
  return first !== last && inNumberOrder(first, path) < 0 && inNumberOrder(path, last) < 0;
}
