import { maskFences } from "@/lib/memory/markdown/code-mask";
import { findLinks, type Link } from "@/lib/memory/markdown/links";
import { isDefinition } from "@/lib/memory/markdown/references";
import { memoize } from "@/lib/memory/memoize";
import type { TextFile } from "@/lib/memory/model";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { countLines } from "@/lib/memory/text";

/** One block of an index: a list item with the lines under it, a table row, a paragraph, a fence or a heading. */
export interface Entry {
  /** A pointer is `- [Title](file.md) — hook`; a fact says something of its own, though it may hold links. */
  kind: "heading" | "pointer" | "fact";
  /** First and last line, 1-based. */
  line: number;
  endLine: number;
  text: string;
  /** Offsets in these count from the start of the index. */
  links: Link[];
  /** 1 to 6 for a heading, else 0. */
  depth: number;
  pointer: { link: Link; separator: string; hook: string } | null;
}

const ITEM = /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+/;
const POINTER_LEAD = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?[*_`]{0,2}$/;
const SEPARATOR = /^[*_`]{0,2}([ \t]*(?:—|–|--?(?= )|[:：]|→)[ \t]*|[ \t]*)/;

export const isListItem = (line: string) => ITEM.test(line);
export const indentOf = (line: string) => (/^[ \t]*/.exec(line)?.[0] ?? "").replaceAll("\t", "    ").length;

export function parseEntries(text: string): Entry[] {
  const lines = text.split("\n");
  const masked = maskFences(text).split("\n");
  const links = findLinks(text);
  const frontmatterLines = countLines(text.slice(0, readFrontmatter(text)?.bodyStart ?? 0));
  const entries: Entry[] = [];
  let [offset, nextLink, blankAbove, inFence] = [0, 0, true, false];

  lines.forEach((line, i) => {
    const lineStart = offset;
    offset += line.length + 1;
    const firstLink = nextLink;
    while (links[nextLink]?.line === i + 1) nextLink++;
    const own = links.slice(firstLink, nextLink);
    const isCode = masked[i]?.startsWith("\0") ?? false;
    if (i < frontmatterLines || !line.trim() || (!isCode && /^(?:-{3,}|\*{3,}|_{3,})\s*$/.test(line))) {
      blankAbove = true;
      return;
    }
    const depth = isCode ? 0 : (/^(#{1,6})\s/.exec(line)?.[1]?.length ?? 0);
    const pointer = depth ? null : readPointer(line, lineStart, own[0]);
    const last = entries.at(-1);
    const indented = /^(?: {2}|\t)/.test(line);
    const opensBlock = (!isCode && (ITEM.test(line) || line.startsWith("|"))) || blankAbove;
    // Beside a nested pointer, an item is no part of it.
    const isBeside =
      indented && last && !isCode && ITEM.test(line) && indentOf(line) <= indentOf(lines[last.line - 1] ?? "");
    const continues = (isCode && inFence) || (!depth && !pointer && !isBeside && (indented || !opensBlock));
    if (last && last.kind !== "heading" && continues) {
      last.endLine = i + 1;
      for (const link of own) last.links.push(link);
    } else {
      const kind = depth ? "heading" : pointer ? "pointer" : "fact";
      entries.push({ kind, line: i + 1, endLine: i + 1, text: "", links: own, depth, pointer });
    }
    [blankAbove, inFence] = [false, isCode];
  });
  for (const entry of entries) entry.text = lines.slice(entry.line - 1, entry.endLine).join("\n");
  return entries;
}

function readPointer(line: string, lineStart: number, link: Link | undefined): Entry["pointer"] {
  if (!link || isDefinition(line) || !POINTER_LEAD.test(line.slice(0, link.start - lineStart))) return null;
  if (link.kind === "file" && /^[a-z][a-z\d+.-]+:/i.test(link.target)) return null;
  const rest = line.slice(link.end - lineStart);
  const [lead = "", separator = ""] = SEPARATOR.exec(rest) ?? [];
  const hook = rest.slice(lead.length).trimEnd();
  // "`CLAUDE.md` is generated" starts with a file's name and is still a fact.
  if (link.kind === "mention" && (!ITEM.test(line) || (hook && !separator.trim()))) return null;
  return { link, separator, hook };
}

/** The `|---|---|` under a table's header. */
export const isTableRule = (text = "") => /^\|[\s:|-]+$/.test(text);

export const entriesOf = memoize((index: TextFile) => parseEntries(index.text));
