// The operations on an index's tree: remove, insert and place. To reword a node, give it new `lines`; to move one,
// remove it and insert it. The printer looks after blank lines and indentation at the joints.

import { oneLine } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { plainTopOf, topOf } from "./context";
import { indentTo, indentUnder } from "./print";
import {
  type IndexNode,
  type IndexTree,
  indentOf,
  missingFenceEnd,
  newNode,
  parseIndex,
  takesItems,
  textOf,
} from "./tree";

const isSection = (node: IndexNode | undefined) => node?.kind === "section";

/** Takes nodes out, each with all that is under it. */
export function removeNodes(nodes: Iterable<IndexNode>): void {
  for (const [parent, leaving] of groupBy(nodes, (node) => node.parent)) {
    if (!parent) continue;
    const gone = new Set(leaving);
    const kept: IndexNode[] = [];
    /** The widest gap above the run of nodes that has just gone. */
    let gap: string[] | null = null;
    for (const child of parent.children) {
      const isFirstInFile = parent.kind === "root" && !kept.length;
      // At the top of a file, a rule would open frontmatter.
      if (gone.has(child) || (gap && isFirstInFile && child.kind === "rule")) {
        if (!gap || (!isFirstInFile && child.lead.length > gap.length)) gap = child.lead;
        child.parent = null;
        continue;
      }
      if (gap && (isFirstInFile || gap.length > child.lead.length)) child.lead = gap;
      gap = null;
      kept.push(child);
    }
    parent.children = kept;
  }
}

/** As `removeNodes`, and each heading, item or table that this leaves empty goes too, if `mayGo` agrees. */
export function removeAndPrune(nodes: IndexNode[], mayGo: (parent: IndexNode) => boolean): void {
  for (let leaving = nodes; leaving.length; ) {
    const parents = new Set(leaving.flatMap(({ parent }) => parent ?? []));
    removeNodes(leaving);
    leaving = [...parents].filter((parent) => parent.parent && !parent.children.length && mayGo(parent));
  }
}

/** A node with no place yet. `children` is left out for a heading or item that only stands over something else. */
export function copyOf(node: IndexNode, children = node.children): IndexNode {
  const copy = { ...newNode(node.kind, node.lines, node.depth), lead: node.lead, parsed: node.parsed };
  copy.children = children.map((child) => Object.assign(copyOf(child), { parent: copy }));
  return copy;
}

/** The first node of a text, with no place yet. */
export const nodeFrom = (text: string) => copyOf(parseIndex(text).root.children[0] ?? newNode("paragraph", [text]));

/** The position of a parent's first sub-section, which is where its own lines end. */
export function endOfBody({ children }: IndexNode): number {
  let end = children.length;
  while (isSection(children[end - 1])) end--;
  return end;
}

export const startOfBody = ({ children }: IndexNode) => Number(children[0]?.kind === "frontmatter");

export function setDepth(section: IndexNode, depth: number): void {
  if (depth === section.depth) return;
  const [first = "", ...rest] = section.lines;
  const isUnderlined = !first.trimStart().startsWith("#");
  const marks = "#".repeat(Math.min(depth, 6));
  section.lines = isUnderlined ? [`${marks} ${first.trim()}`] : [first.replace(/^ *#+/, marks), ...rest];
  for (const child of section.children) if (child.depth) setDepth(child, child.depth + depth - section.depth);
  section.depth = depth;
}

/** A heading keeps its level, unless that would put it under the section before it or over the one after. */
function depthAt(parent: IndexNode, section: IndexNode, before?: IndexNode, after?: IndexNode): number {
  const least = Math.max(parent.depth + 1, after?.depth ?? 0);
  return Math.min(Math.max(section.depth, least), before?.depth || 7);
}

const standTight = (a: IndexNode, b: IndexNode) =>
  (a.kind === b.kind && ["item", "row", "definition", "comment"].includes(a.kind)) ||
  (a.kind === "paragraph" && b.kind === "fence");

/** Puts a node among a parent's children. A section goes among the sections, and anything else before them. */
export function insertNode(parent: IndexNode, node: IndexNode, position: number): IndexNode {
  const bodyEnd = endOfBody(parent);
  const at = isSection(node) ? Math.max(position, bodyEnd) : Math.min(Math.max(position, startOfBody(parent)), bodyEnd);
  const before = parent.children[at - 1];
  const after = parent.children[at];
  const isFirstInFile = parent.kind === "root" && !before;

  if (isSection(node)) {
    setDepth(node, depthAt(parent, node, before, after));
    node.lead = isFirstInFile ? [] : [""];
  } else {
    const sibling = [before, after].find((other) => other?.kind === node.kind);
    const isIntroduced = node.kind === "fence" && parent.kind === "paragraph";
    if (!isIntroduced) indentTo(node, sibling ? indentOf(sibling.lines[0]) : indentUnder(parent));
    if (before && before.kind !== "frontmatter") node.lead = standTight(before, node) ? [] : [""];
    else if (after && (!isSection(after) || parent.kind === "root")) node.lead = after.lead;
    else if (parent.kind !== "section") node.lead = [];
  }
  if (after && (at === startOfBody(parent) || isSection(node))) after.lead = standTight(node, after) ? [] : [""];
  node.parent = parent;
  parent.children.splice(at, 0, node);
  return node;
}

export function insertAfter(sibling: IndexNode, node: IndexNode): IndexNode {
  const parent = sibling.parent as IndexNode;
  return insertNode(parent, node, parent.children.lastIndexOf(sibling) + 1);
}

/** Adds a node after its parent's own lines, or a section after its parent's sections. */
export function appendNode(parent: IndexNode, node: IndexNode): IndexNode {
  if (isSection(node)) return insertNode(parent, node, parent.children.length);
  let at = endOfBody(parent);
  const isClosing = (last: IndexNode | undefined) =>
    last &&
    last.kind !== node.kind &&
    (["rule", "definition"].includes(last.kind) || (takesItems(last) && node.kind === "item"));
  // Link definitions and a closing rule stay last, and a label must not take this into its list.
  while (isClosing(parent.children[at - 1])) at--;
  return insertNode(parent, node, at);
}

/** Equal for two nodes whose own lines say the same, whatever their bullets, spacing or heading level. */
export function keyOf(node: IndexNode): string {
  if (node.kind === "section") {
    return `# ${oneLine((node.lines[0] ?? "").replace(/^ *#+|\s#+\s*$/g, "")).toLowerCase()}`;
  }
  if (node.kind === "fence") {
    const code = missingFenceEnd(node) ? node.lines : node.lines.slice(0, -1);
    return `fence ${code.map((line) => line.trim()).join("\n")}`;
  }
  const text = node.kind === "table" ? (node.lines[0] ?? "") : textOf(node);
  return `${node.kind} ${oneLine(text).replace(/^(?:[-*+]|\d{1,9}[.)]) /, "")}`;
}

/** Finds the headings and items that stood over a node elsewhere, and adds those that are missing. */
export class Placer {
  private readonly top: IndexNode;
  private readonly plainTop: IndexNode;
  private readonly childrenByKey = new Map<IndexNode, Map<string, IndexNode>>();

  constructor(tree: IndexTree) {
    this.top = topOf(tree);
    this.plainTop = plainTopOf(tree);
  }

  /** The node to put it under. */
  parentFor(context: IndexNode[]): IndexNode {
    // Another file's title stands beside one that says something, not under it.
    const start = context[0]?.depth === 1 ? this.plainTop : this.top;
    return context.reduce((parent, like) => this.childLike(parent, like), start);
  }

  private childLike(parent: IndexNode, like: IndexNode): IndexNode {
    const known =
      this.childrenByKey.get(parent) ?? new Map(parent.children.toReversed().map((own) => [keyOf(own), own]));
    this.childrenByKey.set(parent, known);
    const key = keyOf(like);
    // What was added since the table was made is at the end.
    const child = known.get(key) ?? parent.children.findLast((own) => !own.line && keyOf(own) === key);
    known.set(key, child ?? appendNode(parent, copyOf(like, [])));
    return known.get(key) as IndexNode;
  }
}
