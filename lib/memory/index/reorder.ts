import { topOf } from "./context";
import { endOfBody, insertNode, removeNodes, startOfBody } from "./edit";
import { type Entry, entriesIn } from "./entries";
import { layOut, printIndex } from "./print";
import { ancestorsOf, type IndexNode, parseIndex, withDescendants } from "./tree";

interface Spot {
  parent: IndexNode;
  /** Among the parent's children as they are before the move. */
  position: number;
}

const positionOf = (node: IndexNode) => node.parent?.children.indexOf(node) ?? 0;

/** The entry's own nodes at its own level: a paragraph and the fence that follows it move together. */
export function siblingsOf({ nodes }: Entry): [IndexNode, ...IndexNode[]] {
  return nodes.filter(({ parent }) => parent === nodes[0].parent) as Entry["nodes"];
}

/** Just before or after the sibling that is, or stands over, the target. Outside the parent, its first or last place. */
function spotAmong(parent: IndexNode, target: Entry, isUp: boolean): Spot {
  const nodes = siblingsOf(target);
  const edge = isUp ? nodes[0] : (nodes.at(-1) as IndexNode);
  const sibling = [...ancestorsOf(edge), edge].find((node) => node.parent === parent);
  if (!sibling) return { parent, position: isUp ? 0 : parent.children.length };
  return { parent, position: positionOf(sibling) + Number(!isUp) };
}

/** An entry at the top level of a section may be taken to another section. Nothing leaves its parent item or table. */
function spotFor(node: IndexNode, entries: Entry[], to: number, isUp: boolean, root: IndexNode): Spot {
  const parent = node.parent as IndexNode;
  const target = entries[to] as Entry;
  if (node.depth || !(parent.depth || parent === root)) return spotAmong(parent, target, isUp);
  const sectionOf = (entry?: Entry) =>
    (entry && [...ancestorsOf(entry.nodes[0]), entry.nodes[0]].findLast(({ depth }) => depth)) ?? root;
  if (!target.depth) return spotAmong(sectionOf(target), target, isUp);
  if (!isUp) return { parent: target.nodes[0], position: 0 };
  const above = sectionOf(entries[to - 1]);
  return { parent: above, position: endOfBody(above) };
}

/** Reorders siblings. The blank lines stay where they are, so moving back gives the same text. */
function moveAmongSiblings(parent: IndexNode, nodes: IndexNode[], position: number): void {
  const stays = (node: IndexNode) => !nodes.includes(node);
  const { children } = parent;
  const leaders = (all: IndexNode[]) => all.filter((node) => !nodes.includes(node, 1));
  const leads = leaders(children).map(({ lead }) => lead);
  parent.children = [...children.slice(0, position).filter(stays), ...nodes, ...children.slice(position).filter(stays)];
  for (const [i, node] of leaders(parent.children).entries()) node.lead = leads[i] ?? [];
}

/**
 * Moves the entry at one position towards another's, with all that is under it. A heading passes whole sections only.
 * Gives its new position too. Null when it cannot go that way.
 */
export function moveEntry(index: string, from: number, to: number): { text: string; position: number } | null {
  const tree = parseIndex(index);
  const entries = entriesIn(tree);
  const entry = entries[from];
  if (!entry || from === to || entry.nodes[0] === topOf(tree)) return null;
  const nodes = siblingsOf(entry);
  const [node] = nodes;
  const moving = new Set(nodes.flatMap(withDescendants));
  const isUp = to < from;
  const target = isUp ? to : entries.findIndex((other, i) => i >= to && !moving.has(other.nodes[0]));
  if (!entries[target]) return null;

  const { parent, position } = spotFor(node, entries, target, isUp, tree.root);
  if (parent !== node.parent) {
    removeNodes(nodes);
    for (const [i, each] of nodes.entries()) insertNode(parent, each, position + i);
  } else {
    const least = node.depth ? endOfBody(parent) : startOfBody(parent);
    moveAmongSiblings(parent, nodes, Math.min(Math.max(position, least), node.depth ? Infinity : endOfBody(parent)));
    // Of two sibling headings at different levels, the deeper would come under the other.
    if (parent.children.some((child, i) => child.depth > (parent.children[i - 1]?.depth || 6))) return null;
  }
  const text = printIndex(tree);
  const line = layOut(tree).starts.get(node) ?? 0;
  if (text === index) return null;
  return { text, position: entriesIn(parseIndex(text)).findLastIndex((other) => other.line <= line) };
}
