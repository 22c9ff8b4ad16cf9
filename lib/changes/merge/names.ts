import { posix } from "node:path";
import { findLinks } from "@/lib/memory/markdown/links";
import { type LinkScope, linkedPath } from "@/lib/memory/markdown/resolve-link";
import { fieldValue, readFrontmatter } from "@/lib/memory/note/frontmatter";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { replaceSpans } from "@/lib/memory/text/text";

// A note that is kept beside another of its name gets a suffix, and so does each link to it. Nothing else in
// them changes, so taking the suffixes off again tells a note that an earlier merge brought from a new one.

const SUFFIXES = /-merged(?:-\d+)?/g;

/** None at first, then `-merged`, `-merged-2`, and so on. */
export const suffixFor = (attempt: number) => (attempt > 1 ? `-merged-${attempt}` : attempt ? "-merged" : "");

const OWN_SUFFIX = /-merged(?:-\d+)?$/;

/** A name with this suffix in place of any that an earlier merge gave it. */
export const resuffixed = (name: string, suffix: string) => name.replace(OWN_SUFFIX, "") + suffix;

export function withSuffix(path: string, suffix: string): string {
  const extension = posix.extname(path);
  return resuffixed(path.slice(0, path.length - extension.length), suffix) + extension;
}

export function changeName(text: string, change: (name: string) => string): string {
  const name = fieldValue(readFrontmatter(text), "name");
  return name ? setField(text, "name", change(name)) : text;
}

/** The text of the folder's file `from`, with each link to a note in `suffixes` given that note's suffix. */
export function suffixLinks(text: string, folder: LinkScope, from: string, suffixes: Map<string, string>): string {
  if (!suffixes.size) return text;
  const edits = findLinks(text).flatMap((link) => {
    const path = linkedPath(folder, from, link) ?? "";
    const suffix = suffixes.get(path);
    if (suffix === undefined) return [];
    const isWholeName = folder.notes.some((note) => note.path === path && note.name === link.target.trim());
    const tail = link.kind === "wiki" && isWholeName ? /$/ : /\.md(?=$|[#?])|(?<!#.*)(?=#(?!.*\.md$))|$/i;
    const at = link.target.search(tail);
    const showsTarget = link.kind === "file" && link.label === link.target;
    const places = [link.targetSpan.start + at, ...(showsTarget ? [link.start + 1 + at] : [])];
    const old = OWN_SUFFIX.exec(link.target.slice(0, at))?.[0] ?? "";
    return places.map((place) => ({ start: place - old.length, end: place, text: suffix }));
  });
  return replaceSpans(text, edits);
}

/** The text as it was before any merge added a suffix to its name or its links. */
export function withoutSuffixes(text: string): string {
  if (!text.includes("-merged")) return text;
  const strip = (part: string) => part.replace(SUFFIXES, "");
  let end = 0;
  const edits = findLinks(text).flatMap((link) => {
    if (link.start < end) return [];
    end = link.end;
    return [{ start: link.start, end, text: strip(text.slice(link.start, end)) }];
  });
  return changeName(replaceSpans(text, edits), strip);
}
