// How lines leave an index with their headings, parents and neighbours, and find the same place again.
import { createHash } from "node:crypto";
import { topOf } from "@/lib/memory/index/context";
import { appendNode, copyOf, insertAfter, insertNode, keyOf, removeAndPrune } from "@/lib/memory/index/edit";
import { printIndex } from "@/lib/memory/index/print";
import { unlinkedLines } from "@/lib/memory/index/remove-links";
import {
  type IndexNode,
  type IndexTree,
  newNode,
  parseIndex,
  takesItems,
  withDescendants,
} from "@/lib/memory/index/tree";
import { append, groupBy } from "@/lib/memory/util/group-by";
import type { Neighbours } from "./ledger";

/** The same whether or not a line's links have been taken out, since a parent may be archived too. */
const wordsOf = (node: IndexNode) => keyOf({ ...node, lines: unlinkedLines(node, () => true) });

/** Remembers ids, so that a line keeps the one that it had before it was changed. */
function identifier(): (node: IndexNode) => string {
  const words = new Map<IndexNode, string>();
  const wordsOnce = (node: IndexNode) => words.get(node) ?? words.set(node, wordsOf(node)).get(node);
  return (node) => {
    const { parent } = node;
    const above = !parent || parent.kind === "root" || parent.depth === 1 ? "" : wordsOnce(parent);
    return createHash("sha256")
      .update(`${above}\0${wordsOnce(node)}`)
      .digest("hex")
      .slice(0, 8);
  };
}

/** Gives some nodes of a tree as a text, under their headings and parents. Ask before the tree is changed. */
export function excerpter(tree: IndexTree): (nodes: IndexNode[]) => { text: string; after: Neighbours } {
  const top = topOf(tree);
  const idOf = identifier();
  const previous = new Map<IndexNode, IndexNode | undefined>();
  for (const { children } of withDescendants(tree.root)) {
    for (const [i, child] of children.entries()) previous.set(child, children[i - 1]);
  }

  return (nodes) => {
    const root = newNode("root", []);
    const copies = new Map([top, tree.root].map((node) => [node, root]));
    const named = new Set(nodes);
    const after: Neighbours = {};
    const copy = (node: IndexNode): IndexNode => {
      const known = copies.get(node);
      if (known) return known;
      const parent = copy(node.parent as IndexNode);
      const own = { ...copyOf(node, []), parent };
      parent.children.push(own);
      copies.set(node, own);
      const above = previous.get(node);
      const comesWhole = named.has(node.parent as IndexNode);
      if (!comesWhole) after[idOf(node)] = above ? idOf(above) : "";
      return own;
    };
    for (const node of nodes) copy(node);
    // A rule on the first line would open frontmatter.
    if (root.children[0]?.kind === "rule") root.children[0].lead = [""];
    return { text: printIndex({ root, tail: [], endsInBreak: true }), after };
  };
}

/** A heading, table or label that is left with nothing under it goes too: it returns with the first of its lines. */
export function takeOut(tree: IndexTree, nodes: IndexNode[]): void {
  const top = topOf(tree);
  removeAndPrune(
    nodes,
    (parent) => parent !== top && (parent.depth > 0 || parent.kind === "table" || takesItems(parent)),
  );
}

export interface Rewording {
  /** A line as it should read now. */
  linesOf(node: IndexNode): string[];
  /** What may have stayed in the index of a line that only lost a link. */
  remnantOf?(node: IndexNode): string[];
}

/** Puts excerpts back into one tree. */
export class Returner {
  private readonly idOf = identifier();
  private readonly childrenById = new Map<IndexNode, Map<string, IndexNode[]>>();

  /** `neighbours` are those of all that was archived, since the line above may still be. */
  constructor(
    private readonly tree: IndexTree,
    private readonly neighbours: Map<string, string>,
  ) {}

  putBack(text: string, after: Neighbours, rewording: Rewording): void {
    const { children } = parseIndex(text).root;
    const base = children.some(({ depth }) => depth === 1) ? this.tree.root : topOf(this.tree);
    this.place(children, base, after, rewording);
  }

  private childrenOf(parent: IndexNode): Map<string, IndexNode[]> {
    const known = this.childrenById.get(parent) ?? groupBy(parent.children, this.idOf);
    this.childrenById.set(parent, known);
    return known;
  }

  private place(nodes: IndexNode[], parent: IndexNode, after: Neighbours, rewording: Rewording): void {
    const used = new Set<IndexNode>();
    let last: IndexNode | undefined;
    for (const node of nodes) {
      const lines = rewording.linesOf(node);
      const twin = this.twinOf(node, lines, parent, after, rewording, used);
      if (twin) this.place(node.children, twin, after, rewording);
      last = twin ?? this.insert(node, parent, after[this.idOf(node)], last, rewording);
      used.add(last);
    }
  }

  /** The line that already stands for `node`. One that had only lost a link gets it back. */
  private twinOf(
    node: IndexNode,
    lines: string[],
    parent: IndexNode,
    after: Neighbours,
    { remnantOf }: Rewording,
    used: Set<IndexNode>,
  ): IndexNode | undefined {
    const alike = (wanted: string[]) =>
      (this.childrenOf(parent).get(this.idOf({ ...node, lines: wanted })) ?? []).filter((own) => !used.has(own));
    const same = (wanted: string[]) => alike(wanted).filter((own) => keyOf(own) === keyOf({ ...node, lines: wanted }));

    const [child] = node.children;
    const neighbour = (child && after[this.idOf(child)]) ?? "";
    // Of two headings with the same words, the right one holds the line above.
    const best = (twins: IndexNode[]) => twins.find((own) => this.childrenOf(own).has(neighbour)) ?? twins[0];
    const twin = best(same(lines));
    if (twin) return twin;
    const [remnant] = remnantOf ? same(remnantOf(node)) : [];
    if (!remnant) return child && best(alike(lines));
    const indent = /^\s*/.exec(remnant.lines[0] ?? "")?.[0] ?? "";
    remnant.lines = lines.map((line, i) => (i ? line : indent + line.trimStart()));
    append(this.childrenOf(parent), this.idOf({ ...node, lines }), remnant);
    return remnant;
  }

  private insert(
    node: IndexNode,
    parent: IndexNode,
    aboveId: string | undefined,
    last: IndexNode | undefined,
    { linesOf }: Rewording,
  ) {
    const copy = copyOf(node);
    const sources = withDescendants(node);
    for (const [i, part] of withDescendants(copy).entries()) part.lines = linesOf(sources[i] as IndexNode);
    const siblings = this.childrenOf(parent);
    const passed = new Set<string>();
    let id = aboveId;
    while (id && !siblings.has(id) && !passed.has(id)) {
      passed.add(id);
      id = this.neighbours.get(id);
    }
    const above = last && id === this.idOf(last) ? last : (siblings.get(id ?? "")?.[0] ?? last);
    const below = parent.children[above ? parent.children.lastIndexOf(above) + 1 : 0];
    const wasTight = below?.lead.length === 0 && this.tree.root.children[0] !== below;
    if (above) insertAfter(above, copy);
    else if (id === "") insertNode(parent, copy, 0);
    else appendNode(parent, copy);
    // It keeps the gap that it had above it, where it has the same line above it.
    const isFirstInFile = this.tree.root.children[0] === copy;
    if (id === aboveId && id !== undefined && !isFirstInFile) copy.lead = node.lead;
    if (below && wasTight) below.lead = [];
    append(siblings, this.idOf(node), copy);
    return copy;
  }
}
