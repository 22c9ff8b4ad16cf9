import { UserError } from "@/lib/memory/errors";
import {
  descendantsOf,
  type IndexNode,
  type IndexTree,
  indentOf,
  isIndentedUnder,
  missingFenceEnd,
  parseIndex,
  takesItems,
  withDescendants,
} from "./tree";

/** Moves a node sideways, with all that is under it. */
export function indentTo(node: IndexNode, indent: number): void {
  const shift = indent - indentOf(node.lines[0]);
  if (!shift) return;
  for (const part of withDescendants(node)) {
    // Inside an item, a comment would start to load.
    if (part.kind === "comment" && indentOf(part.lines[0]) < 2) continue;
    part.lines = part.lines.map((line) =>
      line.trim() ? " ".repeat(Math.max(0, indentOf(line) + shift)) + line.trimStart() : line,
    );
  }
}

/** Where a node's children begin. Under an item that is where its text does. */
export function indentUnder(node: IndexNode): number {
  const [first = ""] = node.lines;
  if (node.kind === "item") return indentOf(first) + first.trimStart().search(/\s|$/) + 1;
  return indentOf(first) + (node.kind === "paragraph" && !takesItems(node) ? 2 : 0);
}

/** Indents a node that has a new neighbour so that it reads as its parent's child, and not as its sibling's. */
function settleIndent(node: IndexNode, sibling: IndexNode | undefined): void {
  const { parent, kind, lines } = node;
  if (!parent || (kind === "comment" && indentOf(lines[0]) < 2)) return;
  const staysAttached = kind === "fence" && parent.children[0] === node && !node.lead.length;
  if (parent.kind === "item" && !isIndentedUnder(lines[0], parent) && !staysAttached)
    indentTo(node, indentUnder(parent));
  const canAdopt = sibling?.kind === "item" || (sibling?.kind === "paragraph" && kind === "item");
  if (sibling && canAdopt && isIndentedUnder(node.lines[0], sibling)) indentTo(node, indentOf(sibling.lines[0]));
  if (kind === "section") indentTo(node, 0);
}

/** Whether a node would run into the one above it with no blank line between. */
function needsGap(above: IndexNode, node: IndexNode): boolean {
  const isUnderlined = node.kind === "section" && !node.lines[0]?.trimStart().startsWith("#");
  if (above.kind === "frontmatter" || above.kind === "section") return false;
  if (node.kind === "section") return isUnderlined || !node.parsed?.above.length;
  if (node.kind === "comment") return above.kind === "paragraph";
  if (node.kind === "row") return node.parent?.kind !== "table" && above.parent !== node.parent;
  if (node.kind === "definition") return above.kind !== "definition";
  if (node.kind === "fence") return above !== node.parent && above.kind !== "fence";
  if (node.kind !== "item") return true;
  return above !== node.parent && !["item", "comment", "fence"].includes(above.kind);
}

function stillFollows({ parsed, lead }: IndexNode, above: IndexNode): boolean {
  if (!parsed || lead.length < parsed.lead.length) return false;
  return parsed.above === above.parsed?.own || parsed.above.at(-1) === above.lines.at(-1);
}

/** The tree's text, unchecked, and the line on which each node now begins. Enough to measure an edit that may not be kept. */
export function layOut(tree: IndexTree) {
  const lines: string[] = [];
  const starts = new Map<IndexNode, number>();
  let above: IndexNode | undefined;

  const writeChildren = ({ children }: IndexNode) => {
    let sibling: IndexNode | undefined;
    /** After a joint, a sibling that has moved sideways or a comment, which ends no list, leaves the next one in doubt. */
    let isInDoubt = false;
    for (const node of children) {
      let { lead } = node;
      if (above && (isInDoubt || !stillFollows(node, above))) {
        const fenceEnd = missingFenceEnd(above);
        if (fenceEnd) lines.push(fenceEnd);
        const unsettled = node.lines;
        settleIndent(node, sibling);
        // A blank line does not end a label's list, and a rule does.
        const joinsList = node.kind === "item" && sibling && takesItems(sibling) && sibling.children.length > 0;
        if (joinsList) lines.push("", `${" ".repeat(indentOf(node.lines[0]))}---`);
        if (!lead.length && (joinsList || needsGap(above, node))) lead = [""];
        isInDoubt = node.kind === "comment" || node.lines !== unsettled;
      }
      for (const line of lead) lines.push(line);
      starts.set(node, lines.length + 1);
      for (const line of node.lines) lines.push(line);
      above = node;
      if (node.kind !== "comment") sibling = node;
      writeChildren(node);
    }
  };
  writeChildren(tree.root);
  const all = lines.concat(tree.tail);
  return { text: all.join("\n") + (tree.endsInBreak && all.length ? "\n" : ""), starts };
}

/** The heading, item or table that a node stands directly under. */
function holderOf(node: IndexNode): IndexNode | null {
  const { parent } = node;
  if (!parent || parent.kind === "root") return null;
  return parent.kind === "paragraph" ? holderOf(parent) : parent;
}

/** The first node that the printed text would put under another heading or item, or turn into another thing. */
function firstMisread(text: string, starts: Map<IndexNode, number>): IndexNode | undefined {
  const read = new Map(descendantsOf(parseIndex(text).root).map((node) => [node.line, node]));
  for (const [node, line] of starts) {
    const reread = read.get(line);
    if (!reread || (reread.kind === "comment") !== (node.kind === "comment")) return node;
    if (node.kind === "comment") continue;
    const holder = holderOf(node);
    if ((holder ? starts.get(holder) : undefined) !== holderOf(reread)?.line) return node;
  }
}

/** The tree's text. Refuses if reading it again would give any line another meaning. */
export function printIndex(tree: IndexTree): string {
  const { text, starts } = layOut(tree);
  const misread = firstMisread(text, starts);
  if (!misread) return text;
  const where = misread.line ? `line ${misread.line}` : "the new text";
  const cause = "Look above it for a comment that is never closed, or for uneven indentation";
  throw new UserError("unreadable", `This edit would change what ${where} means, so nothing was changed. ${cause}.`);
}

/** Parses a text, lets `edit` change its tree, and prints it. */
export function editIndex(text: string, edit: (tree: IndexTree) => void): string {
  const tree = parseIndex(text);
  edit(tree);
  return printIndex(tree);
}
