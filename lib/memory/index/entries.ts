import { maskCode } from "@/lib/memory/markdown/code-mask";
import { commentsIn } from "@/lib/memory/markdown/html-blocks";
import { findLinks, type Link } from "@/lib/memory/markdown/links";
import type { TextFile } from "@/lib/memory/model";
import type { Span } from "@/lib/memory/text/text";
import { memoize } from "@/lib/memory/util/memoize";
import { mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { descendantsOf, type IndexNode, type IndexTree, indentOf, isListItem, parseIndex, textOf } from "./tree";

/** `- [Title](file.md) — hook` */
export interface Pointer {
  link: Link;
  separator: string;
  hook: string;
}

/**
 * What a reader takes for one thing in an index: a heading, a pointer or a fact, with the plain lines under it.
 * Comments and frontmatter are no entries.
 */
export interface Entry {
  /** A fact says something of its own, though it may hold links. */
  kind: "heading" | "pointer" | "fact";
  /** First and last line, 1-based. */
  line: number;
  endLine: number;
  text: string;
  /** Offsets in these count from the start of the index. */
  links: Link[];
  /** 1 to 6 for a heading, else 0. */
  depth: number;
  pointer: Pointer | null;
  /** The nodes on its lines. The first may have more under it, such as a nested pointer. */
  nodes: [IndexNode, ...IndexNode[]];
}

const POINTER_LEAD = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?[*_`]{0,2}$/;
const SEPARATOR = /^[*_`]{0,2}([ \t]*(?:—|–|--?(?= )|[:：]|→)[ \t]*|[ \t]*)/;
const WORDLESS = new Set(["frontmatter", "comment", "fence", "rule"]);

/** The comments inside a node's own text. */
const inlineComments = (text: string): Span[] => (text.includes("<!--") ? commentsIn(maskCode(text)) : []);

/** Leaves out the links that lie in one of the spans. Both lists are in the order of the text. */
function outside(spans: Span[], links: Link[]): Link[] {
  let next = 0;
  return links.filter(({ start }) => {
    while ((spans[next]?.end ?? Infinity) <= start) next++;
    return (spans[next]?.start ?? Infinity) > start;
  });
}

const linksOnLines = memoize((lines: string[]): Link[] => {
  const text = lines.join("\n");
  return /\]|\.md/i.test(text) ? outside(inlineComments(text), findLinks(text)) : [];
});

/** The links on a node's own lines that are not commented out. Offsets count from the start of those lines. */
export const linksIn = (node: IndexNode): Link[] => (WORDLESS.has(node.kind) ? [] : linksOnLines(node.lines));

/** Each node with the offset of its first line. */
function withOffsets({ root }: IndexTree): { node: IndexNode; offset: number }[] {
  const lengthOf = (lines: string[]) => lines.reduce((sum, line) => sum + line.length + 1, 0);
  let end = 0;
  return descendantsOf(root).map((node) => {
    const offset = end + lengthOf(node.lead);
    end = offset + lengthOf(node.lines);
    return { node, offset };
  });
}

/** The parts of a whole text that are commented out. */
export function commentedSpans(text: string): Span[] {
  if (!text.includes("<!--")) return [];
  return withOffsets(parseIndex(text)).flatMap(({ node, offset }) => {
    const own = textOf(node);
    const spans = node.kind === "comment" ? [{ start: 0, end: own.length }] : inlineComments(own);
    return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  });
}

/** The links of a whole text that an edit may touch. */
export const liveLinks = (text: string) => outside(commentedSpans(text), findLinks(text));

/** The separator and hook that follow a link which ends at `end`. */
export function hookAfter(line: string, end: number): Omit<Pointer, "link"> {
  const rest = line.slice(end);
  const [lead = "", separator = ""] = SEPARATOR.exec(rest) ?? [];
  const hook = rest.slice(lead.length);
  const comment = hook.includes("<!--") ? maskCode(hook).indexOf("<!--") : -1;
  // A comment that closes the line is no part of the hook.
  const isClosing = comment >= 0 && !/-->\s*\S/.test(hook.slice(comment));
  return { separator, hook: (isClosing ? hook.slice(0, comment) : hook).trimEnd() };
}

export const leadsPointer = (before: string) => POINTER_LEAD.test(before);

/** Set when a node's first line is a link and what it is for. Offsets count from the start of that line. */
export function pointerOf(node: IndexNode): Pointer | null {
  const [link] = node.kind === "item" || node.kind === "paragraph" ? linksIn(node) : [];
  const line = node.lines[0] ?? "";
  if (link?.line !== 1 || !leadsPointer(line.slice(0, link.start))) return null;
  if (link.kind === "file" && /^[a-z][a-z\d+.-]+:/i.test(link.target)) return null;
  const { separator, hook } = hookAfter(line, link.end);
  // "`CLAUDE.md` is generated" starts with a file's name and is still a fact.
  if (link.kind === "mention" && (!isListItem(line) || (hook && !separator.trim()))) return null;
  return { link, separator, hook };
}

/** Whether a node is more of the entry above it: a plain line under it, or text that follows with no gap. */
function continues(entry: Entry, node: IndexNode): boolean {
  if (entry.kind === "heading" || node.kind === "section" || pointerOf(node)) return false;
  const indent = indentOf(node.lines[0]);
  if (node.kind === "item") return indent >= 2 && indent > indentOf(entry.nodes[0].lines[0]);
  if (indent >= 2) return true;
  return !node.lead.length && node.kind !== "row" && node.kind !== "table" && entry.kind !== "pointer";
}

export function entriesIn(tree: IndexTree): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  /** Comments that lie inside the open entry, if it turns out to go on below them. */
  let comments: IndexNode[] = [];
  for (const { node, offset } of withOffsets(tree)) {
    if (node.kind === "comment") {
      comments.push(node);
      continue;
    }
    if (node.kind === "frontmatter" || node.kind === "rule") {
      open = undefined;
      continue;
    }
    const links = linksIn(node).map((link) => ({
      ...link,
      start: link.start + offset,
      end: link.end + offset,
      targetSpan: { start: link.targetSpan.start + offset, end: link.targetSpan.end + offset },
      line: link.line + node.line - 1,
    }));
    const endLine = node.line + node.lines.length - 1;
    const isNested = node.parent !== null && open?.nodes[0].parent !== node.parent;
    if (open && continues(open, node) && (isNested || !comments.length)) {
      for (const part of [...comments, node]) {
        open.text += `\n${part.lead.concat(part.lines).join("\n")}`;
        open.nodes.push(part);
      }
      for (const link of links) open.links.push(link);
      open.endLine = endLine;
    } else {
      const own = pointerOf(node);
      const pointer = own && links[0] ? { ...own, link: links[0] } : null;
      const kind = node.depth ? "heading" : pointer ? "pointer" : "fact";
      open = { kind, line: node.line, endLine, text: textOf(node), links, depth: node.depth, pointer, nodes: [node] };
      entries.push(open);
    }
    comments = [];
  }
  return entries;
}

export const parseEntries = (text: string) => entriesIn(parseIndex(text));

/** For reading only: an edit parses a tree of its own. */
export const treeOf = memoize((file: Pick<TextFile, "text">) => parseIndex(file.text));

export const entriesOf = memoize((index: Pick<TextFile, "text">) => entriesIn(treeOf(index)));

/** After this, `entriesOf` has its answer at hand. */
export function* entriesInSteps(index: Pick<TextFile, "text">): Steps<Entry[]> {
  yield* mapInSteps(descendantsOf(treeOf(index).root), linksIn);
  return entriesOf(index);
}
