import { type Entry, isTableRule, parseEntries } from "@/lib/memory/index/entries";
import { replaceSpans, type Span } from "@/lib/memory/text";
import { findLinks, type Link } from "./links";
import { inlineReferences, isDefinition } from "./references";

type Test = (link: Link) => boolean;

const JOINER = /^ ?[,;·•/+] ?$/;

/** An entry's line and those indented under it, without a paragraph that merely follows on the next line. */
export const ownText = ({ text }: Entry) => text.split(/(?<!\n)\n+(?![ \t\n])/, 1)[0] ?? "";

/**
 * Takes out what points to a note. An entry that only points there goes whole. Where its line also points to something
 * that `isOther` accepts, or states a fact, the rest of the line stays.
 */
export function removeLinks(written: string, isTarget: Test, isOther: Test): string {
  const targets = new Set(findLinks(written).flatMap((link) => (isTarget(link) ? link.start : [])));
  const text = inlineReferences(written, (start) => targets.has(start));
  const starts = [0];
  for (const line of text.split("\n")) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const entries = parseEntries(text);
  const hooked = entries.filter(({ pointer }) => pointer?.hook);
  const usesSeparators = hooked.filter(({ pointer }) => pointer?.separator.trim()).length * 2 >= hooked.length;

  const edits = entries.flatMap((entry) => {
    if (!entry.links.some(isTarget)) return [];
    const start = starts[entry.line - 1] ?? 0;
    if (isDefinition(entry.text))
      return entry.links
        .filter(isTarget)
        .map(({ line }) => ({ start: starts[line - 1] ?? 0, end: starts[line] ?? 0, text: "" }));
    const end = start + ownText(entry).length + 1;
    const [first] = entry.links;
    const isShared = entry.links.some((link) => link.start < end && !isTarget(link) && isOther(link));
    const isOwnEntry = first && first.start < end && isTarget(first) && !isShared;
    if (!isOwnEntry || !(onlyPoints(entry, first, start, usesSeparators) || isInFileColumn(entries, entry)))
      return unlink(text, entry.links, isTarget);
    const later = entry.links.filter((link) => link.start >= end);
    return [{ start, end: Math.min(end, text.length), text: "" }, ...unlink(text, later, isTarget)];
  });
  const result = replaceSpans(text, edits);
  return text.endsWith("\n") ? result : result.replace(/\n$/, "");
}

/** Whether the link is what the entry is about, and not a word in a sentence. */
function onlyPoints({ kind, pointer, text }: Entry, link: Link, start: number, usesSeparators: boolean): boolean {
  const [before, after] = [text.slice(0, link.start - start), text.slice(link.end - start)];
  const isItem = /^\s*(?:[-*+]|\d+[.)])\s/.test(before);
  if (pointer) {
    const runsOn = !pointer.separator.trim() && /^[\p{L},]/u.test(pointer.hook);
    return !runsOn || (isItem && !usesSeparators);
  }
  if (kind === "heading") return false;
  // The first cell of a table's row, or a pointer behind a date or an emoji.
  if (/^\|[\s*_`]*$/.test(before)) return /^[\s*_`]*\|/.test(after);
  return isItem && link.kind === "file" && !/\p{L}/u.test(before) && /^[*_]*(?: ?[—–:]| - |$)/.test(after);
}

/** In `| Topic | File | Hook |`, a row is about the note in its second cell. */
function isInFileColumn(entries: Entry[], row: Entry): boolean {
  if (!/^\|[^|]*\|[\s*_`]*(?:\[[^|]*[)\]]|[^\s|]*\.md)[\s*_`]*\|/.test(row.text)) return false;
  const header = entries.findLast((entry, i) => entry.line < row.line && isTableRule(entries[i + 1]?.text));
  return /^\|[^|]*\|[\s*_]*(?:file|note|memory|link|arquivo|nota)s?[\s*_]*\|/i.test(header?.text ?? "");
}

/** A link in a row of links goes with its comma; any other leaves its words. */
function unlink(text: string, links: Link[], isTarget: Test) {
  const spanOf = ({ start, end }: Link): Span =>
    text[start - 1] === "`" && text[end] === "`" ? { start: start - 1, end: end + 1 } : { start, end };
  const rows: Link[][] = [];
  for (const link of links) {
    const last = rows.at(-1)?.at(-1);
    if (last && JOINER.test(text.slice(spanOf(last).end, spanOf(link).start))) rows.at(-1)?.push(link);
    else rows.push([link]);
  }
  return rows.flatMap((row) => {
    const firstKept = row.findIndex((link) => !isTarget(link));
    return row.flatMap((link, i) => {
      if (!isTarget(link)) return [];
      if (firstKept === -1) return link.kind === "mention" ? [] : [{ ...link, text: link.label }];
      const [own, neighbour] = [spanOf(link), spanOf(row[i < firstKept ? i + 1 : i - 1] ?? link)];
      const span = i < firstKept ? { start: own.start, end: neighbour.start } : { start: neighbour.end, end: own.end };
      return [{ ...span, text: "" }];
    });
  });
}
