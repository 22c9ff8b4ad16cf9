// The one model of an index. A line means what its headings and parent items make it mean, so those are its ancestors.
// The tree holds every byte. It also serves for sub-indexes and instruction files. Text has LF endings.
import { maskCode } from "@/lib/memory/markdown/code-mask";
import { commentsIn } from "@/lib/memory/markdown/html-blocks";
import { isDefinition } from "@/lib/memory/markdown/links";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { countLines } from "@/lib/memory/text/text";

export type NodeKind =
  | "root"
  | "frontmatter"
  | "section"
  | "item"
  /** One that introduces a list or code, such as "On production:", has that as its children. */
  | "paragraph"
  /** Its own lines are the header; its children are the rows. */
  | "table"
  | "row"
  | "fence"
  | "comment"
  | "definition"
  | "rule";

export interface IndexNode {
  kind: NodeKind;
  /** The blank lines above it. */
  lead: string[];
  /** Its own lines, without its children's. Replace the array, never change it: views are remembered by it. */
  lines: string[];
  /** Sections come after all other children. */
  children: IndexNode[];
  parent: IndexNode | null;
  /** Where it began in the parsed text, 1-based; 0 for a node that was added. */
  line: number;
  /** 1 to 6 for a section, else 0. */
  depth: number;
  /** Its lines, the gap and the node above, as they were parsed. Where those have changed, the printer checks the joint. */
  parsed: { own: string[]; above: string[]; lead: string[] } | null;
}

export interface IndexTree {
  root: IndexNode;
  /** The blank lines at the end. */
  tail: string[];
  endsInBreak: boolean;
}

/** Items nested deeper than this count as siblings, which bounds every walk of the tree. */
const DEEPEST = 40;

const ITEM = /^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/;
const HEADING = /^ {0,3}(#{1,6})(?:\s|$)/;
const UNDERLINE = /^(?:={2,}|-{2,})[ \t]*$/;
const RULE = /^ {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,999}$/;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const ROW = /^[ \t]*\|/;
const TABLE_RULE = /^[ \t]*\|[\s:|-]+$/;
/** `--- | ---`, in a table whose rows have no pipe at their start. */
const BARE_TABLE_RULE = /^[ \t]*:?-+:?[ \t]*\|[\s:|-]*$/;
const OPENS_WITH_LINK = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?[*_`]{0,2}\[(?:\[|.{0,800}\][([])/;
const INTRODUCES = /[:：][*_]{0,2}[ \t]*$/;
const ALL_BOLD = /^[ \t]*\*\*[^*]{1,200}\*\*[ \t]*$/;

export const isListItem = (line: string) => ITEM.test(line);
export const indentOf = (line = "") => (/^[ \t]*/.exec(line)?.[0] ?? "").replaceAll("\t", "    ").length;
export const textOf = (node: IndexNode) => node.lines.join("\n");

/** Two columns nest a line, also under `1.`, where CommonMark wants three and writers mean the same. */
export const isIndentedUnder = (line: string | undefined, node: IndexNode) =>
  indentOf(line) >= indentOf(node.lines[0]) + 2;

/** Whether an item that came next would be in this node's list: it is a label such as "On production:". */
export function takesItems({ kind, lines, children }: IndexNode): boolean {
  const last = lines.at(-1) ?? "";
  return kind === "paragraph" && (INTRODUCES.test(last) || ALL_BOLD.test(last)) && children.at(-1)?.kind !== "fence";
}

export function newNode(kind: NodeKind, lines: string[], depth = 0): IndexNode {
  return { kind, lines, depth, lead: [], children: [], parent: null, line: 0, parsed: null };
}

function closesFence(line: string, marker: string): boolean {
  const trimmed = line.trim();
  return trimmed.startsWith(marker) && /^(?:`+|~+)$/.test(trimmed);
}

/** The marker that would close a fence which runs to the end of its file; null for any other node. */
export function missingFenceEnd({ kind, lines }: IndexNode): string | null {
  const opening = kind === "fence" ? FENCE.exec(lines[0] ?? "") : null;
  const isOpen = opening && (lines.length === 1 || !closesFence(lines.at(-1) ?? "", opening[1] ?? ""));
  return isOpen ? opening[0] : null;
}

/** Cuts lines into nodes, with no nesting yet. */
class NodeReader {
  /** The next line with a `-->` and the next blank line, kept so that no line is searched twice. */
  private commentEnd = -1;
  private blank = -1;

  constructor(private readonly lines: string[]) {}

  private at = (index: number) => this.lines[index] ?? "";

  private find(from: number, test: (line: string) => boolean): number {
    let index = from;
    while (index < this.lines.length && !test(this.at(index))) index++;
    return index;
  }

  /** The line after this one, or after the comments that it leaves open. An unclosed `<!--` is plain text. */
  private afterComments(first: number): number {
    let index = first;
    for (;;) {
      const line = this.at(index);
      const opening = line.includes("<!--") ? maskCode(line).lastIndexOf("<!--") : -1;
      if (opening < 0 || line.includes("-->", opening + 4)) return index + 1;
      if (this.commentEnd <= index) this.commentEnd = this.find(index + 1, (next) => next.includes("-->"));
      if (this.blank <= index) this.blank = this.find(index + 1, (next) => !next.trim());
      // One that opens in the middle of a line ends with its paragraph.
      const limit = line.trimStart().startsWith("<!--") ? this.lines.length : this.blank;
      if (this.commentEnd >= limit) return index + 1;
      index = this.commentEnd;
    }
  }

  private opensNode = (line: string) =>
    !line.trim() ||
    [ITEM, HEADING, RULE, FENCE, ROW, OPENS_WITH_LINK].some((start) => start.test(line)) ||
    line.trimStart().startsWith("<!--");

  /** An item or a paragraph, with the lines that its text wraps onto. */
  private endOfText(first: number): number {
    const opening = this.at(first);
    // Under a pointer, a line that is not indented is a fact of its own.
    const leastIndent = ITEM.test(opening) && OPENS_WITH_LINK.test(opening) ? indentOf(opening) + 1 : 0;
    let end = this.afterComments(first);
    while (!this.opensNode(this.at(end)) && indentOf(this.at(end)) >= leastIndent) end = this.afterComments(end);
    return end;
  }

  private endOfFence(first: number, marker: string): number {
    let end = Math.min(this.find(first + 1, (line) => closesFence(line, marker)) + 1, this.lines.length);
    while (!this.at(end - 1).trim()) end--;
    return end;
  }

  /** The node that begins on a line. A heading that is indented inside an item is part of that item. */
  read(first: number, isInItem: boolean, isInTable: boolean): IndexNode {
    const line = this.at(first);
    const upTo = (kind: NodeKind, end: number, depth = 0) => newNode(kind, this.lines.slice(first, end), depth);

    const fence = FENCE.exec(line)?.[1];
    if (fence) return upTo("fence", this.endOfFence(first, fence));
    if (RULE.test(line)) return upTo("rule", first + 1);
    if (ITEM.test(line)) return upTo("item", this.endOfText(first));
    const marks = isInItem ? undefined : HEADING.exec(line)?.[1];
    if (marks) return upTo("section", this.afterComments(first), marks.length);
    const next = this.at(first + 1);
    const isHeader = (TABLE_RULE.test(next) && next.includes("-")) || BARE_TABLE_RULE.test(next);
    if (isHeader && line.includes("|") && !isInTable) return upTo("table", first + 2);
    if (ROW.test(line) || (isInTable && line.includes("|") && !line.includes("<!--"))) {
      return upTo("row", this.afterComments(first));
    }
    if (isDefinition(line)) return upTo("definition", first + 1);
    if (line.trimStart().startsWith("<!--")) {
      const node = upTo("comment", this.afterComments(first));
      if (!withoutComments(textOf(node)).trim()) return node;
    }
    if (!isInItem && UNDERLINE.test(next) && !/^\s*[>[<]/.test(line)) {
      return upTo("section", first + 2, next.startsWith("=") ? 1 : 2);
    }
    return upTo("paragraph", this.endOfText(first));
  }
}

function withoutComments(text: string): string {
  let kept = "";
  let copied = 0;
  for (const { start, end } of commentsIn(text)) {
    kept += text.slice(copied, start);
    copied = end;
  }
  return kept + text.slice(copied);
}

/** Whether a node that follows an open one belongs under it. */
function holds(open: IndexNode, node: IndexNode): boolean {
  if (open.kind === "root") return true;
  if (open.kind === "section") return node.kind !== "section" || node.depth > open.depth;
  if (node.kind === "section") return false;
  if (open.kind === "table") return node.kind === "row" && !node.lead.length;
  if (open.kind !== "item" && open.kind !== "paragraph") return false;
  // Code belongs to the line that introduces it, indented or not.
  const introduces = !open.children.length && (!node.lead.length || INTRODUCES.test(open.lines.at(-1) ?? ""));
  if (node.kind === "fence" && introduces) return true;
  if (open.kind === "item") return isIndentedUnder(node.lines[0], open);
  if (node.kind !== "item") return false;
  return (
    isIndentedUnder(node.lines[0], open) || (takesItems(open) && indentOf(node.lines[0]) >= indentOf(open.lines[0]))
  );
}

function adopt(parent: IndexNode, child: IndexNode): void {
  child.parent = parent;
  parent.children.push(child);
}

export function parseIndex(text: string): IndexTree {
  const endsInBreak = text === "" || text.endsWith("\n");
  const lines = text === "" ? [] : (endsInBreak ? text.slice(0, -1) : text).split("\n");
  const reader = new NodeReader(lines);
  const root = newNode("root", []);
  /** The last node that was read, and its ancestors. */
  const open = [root];
  /** Claude does not see these, so they end no list. Each becomes a sibling of what follows it. */
  let comments: IndexNode[] = [];
  const innermost = () => open.at(-1) ?? root;
  const enclosingSection = () => open.findLast(({ kind }) => kind === "section") ?? root;

  let read = countLines(text.slice(0, readFrontmatter(text)?.bodyStart ?? 0));
  let above = lines.slice(0, read);
  if (read) adopt(root, { ...newNode("frontmatter", above), line: 1, parsed: { own: above, above: [], lead: [] } });

  for (let first = read; first < lines.length; first++) {
    const line = lines[first] ?? "";
    if (!line.trim()) continue;
    const itemAround = open.findLast((node) => node.kind === "item" && isIndentedUnder(line, node));
    const last = innermost();
    const followsItem = last.kind === "item" && first === read && !comments.length;
    const isInTable = first === read && (last.kind === "table" || last.parent?.kind === "table");
    const node = reader.read(first, itemAround !== undefined || (followsItem && !HEADING.test(line)), isInTable);
    node.line = first + 1;
    node.lead = lines.slice(read, first);
    node.parsed = { own: node.lines, above, lead: node.lead };
    above = node.lines;
    read = first + node.lines.length;
    first = read - 1;

    if (node.kind === "comment" && !itemAround) {
      comments.push(node);
      continue;
    }
    const sectionBefore = enclosingSection();
    // Text that runs on under a nested item does not end the list around it.
    const runsOn = followsItem && node.kind === "paragraph" && last.parent?.kind === "item" && !holds(last, node);
    if (runsOn || open.length > DEEPEST) open.pop();
    if (!runsOn) while (!holds(innermost(), node) && innermost() !== itemAround) open.pop();
    for (const comment of comments) adopt(node.kind === "section" ? sectionBefore : innermost(), comment);
    comments = [];
    adopt(innermost(), node);
    open.push(node);
  }
  for (const comment of comments) adopt(enclosingSection(), comment);
  return { root, tail: lines.slice(read), endsInBreak };
}

/** Everything below a node, in the order of the text. */
export function descendantsOf(node: IndexNode, found: IndexNode[] = []): IndexNode[] {
  for (const child of node.children) {
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

export const withDescendants = (node: IndexNode) => descendantsOf(node, [node]);

/** Outermost first, without the root. */
export function ancestorsOf(node: IndexNode): IndexNode[] {
  const ancestors: IndexNode[] = [];
  for (let at = node.parent; at && at.kind !== "root"; at = at.parent) ancestors.unshift(at);
  return ancestors;
}
