// Where an entry goes: a new one, one that comes from elsewhere, and one that must load.
import { BUDGET } from "@/lib/memory/client/size-limits";
import { fold } from "@/lib/memory/text/fold";
import { type IndexFormat, measureIndex } from "./budget";
import { contextOf, topOf } from "./context";
import {
  appendNode,
  copyOf,
  endOfBody,
  insertAfter,
  insertNode,
  keyOf,
  nodeFrom,
  Placer,
  removeAndPrune,
} from "./edit";
import { pointerOf } from "./entries";
import { editIndex, layOut } from "./print";
import { type IndexNode, type IndexTree, newNode } from "./tree";

export interface NewEntry {
  /** Its text, which may have lines under it. */
  line: string;
  /** Its note's. */
  type: string | null;
  /** The headings and items that it stood under elsewhere, outermost first. Left out, it goes under one that fits. */
  context?: IndexNode[];
}

/** By type: the heading that a folder gets for it, and the words of a heading that is already for it. */
const HEADINGS: Record<string, { title: string; fits: RegExp }> = {
  feedback: {
    title: "Feedback",
    fits: /^(?:feedback|rules?|conventions?|preferences?|lessons?|regras?|preferencias)$/,
  },
  user: { title: "User", fits: /^(?:user|profile|usuario|perfil)$/ },
  project: { title: "Project", fits: /^(?:projects?|ongoing|decisions?|projetos?)$/ },
  reference: { title: "Reference", fits: /^(?:references?|resources?|links|referencias?)$/ },
};
const OTHER_HEADING = "Other notes";
/** A heading of nothing but these words says nothing of its entries. */
const NEUTRAL =
  /^(?:notes?|topics?|files?|index|memory|memories|entries|other|more|general|misc|detailed|details?|notas?|outros|in|and|the|about|standing|context|work)$/;

/** When more than this arrive in a full index, lifting them all would push out much of what loads today. */
const MOST_LIFTED = 5;

/** Whether a heading is for notes of a type, or with `neutralToo` for none in particular. */
export function headingFits(section: IndexNode, type: string | null, neutralToo: boolean): boolean {
  const words = (fold(section.lines[0] ?? "").match(/\p{L}+/gu) ?? []).filter((word) => !NEUTRAL.test(word));
  if (!words.length) return neutralToo;
  return words.every((word) => word === type || HEADINGS[type ?? ""]?.fits.test(word));
}

/** The section for notes of a type: one named for it, one that says nothing, or a new one. The top, if it has pointers. */
function homeFor(top: IndexNode, type: string | null): IndexNode {
  const sections = top.children.slice(endOfBody(top));
  const named = sections.find((section) => headingFits(section, type, false));
  if (named) return named;
  if (!sections.length || top.children.some(pointerOf)) return top;
  const neutral = sections.find((section) => headingFits(section, type, true));
  const title = HEADINGS[type ?? ""]?.title ?? OTHER_HEADING;
  // Not last, where Claude adds lines of its own that would come under it.
  return neutral ?? insertNode(top, newNode("section", [`## ${title}`], 2), 0);
}

/** Continues the numbering of the item above. */
function numberedAfter(above: IndexNode, line: string): string {
  const [, number, mark] = /^\s*(\d+)([.)]) /.exec(above.lines[0] ?? "") ?? [];
  return number && !line.includes("\n") ? line.replace(/^[-*+](?= )/, `${Number(number) + 1}${mark}`) : line;
}

/** The nodes that do not load whole, as the tree stands. */
function pastCut(tree: IndexTree, nodes: IndexNode[], format: IndexFormat): IndexNode[] {
  const { text, starts } = layOut(tree);
  const { cutAt } = measureIndex(text, format);
  return cutAt === null ? [] : nodes.filter((node) => (starts.get(node) ?? 0) + node.lines.length > cutAt);
}

/**
 * Moves siblings near the top, under their headings and parents, which are repeated there if their own place is low.
 * What stops loading is then the end of the index, never an entry that was lifted before. False if it still does not load.
 */
export function liftNodes(tree: IndexTree, nodes: [IndexNode, ...IndexNode[]], format: IndexFormat): boolean {
  const top = topOf(tree);
  const context = contextOf(nodes[0], top);
  const { text, starts } = layOut(tree);
  const highEnough = Math.min(BUDGET.lines, measureIndex(text, format).cutAt ?? Infinity) / 2;
  const isHigh = (node: IndexNode) => (starts.get(node) ?? Infinity) <= highEnough;
  // A paragraph at the top of a section introduces it.
  const topPosition = ({ children }: IndexNode) =>
    Number(children[0]?.kind === "paragraph" && !children[0].children.length && !pointerOf(children[0]));

  const lifted = nodes.map((node) => copyOf(node));
  removeAndPrune(nodes, (parent) => context.includes(parent) && !isHigh(parent));
  let parent = top;
  for (const like of context) {
    const isFirstSection = (own: IndexNode) => own === parent.children[endOfBody(parent)];
    const repeated = parent.children.find((own) => keyOf(own) === keyOf(like) && (isHigh(own) || isFirstSection(own)));
    parent = repeated ?? insertNode(parent, copyOf(like, []), topPosition(parent));
  }
  const position = topPosition(parent);
  for (const [i, node] of lifted.entries()) insertNode(parent, node, position + i);
  return !pastCut(tree, lifted, format).length;
}

export function liftIfPastCut(tree: IndexTree, added: IndexNode[], format: IndexFormat): void {
  const unloaded = pastCut(tree, added, format);
  if (unloaded.length <= MOST_LIFTED) for (const node of unloaded.reverse()) liftNodes(tree, [node], format);
}

/** Adds entries, each where it belongs. In a full index a few are lifted to load, which pushes others out. */
export function addToTree(
  tree: IndexTree,
  entries: NewEntry[],
  format: IndexFormat,
  typeOf: (pointer: IndexNode) => string | null | undefined = () => undefined,
): void {
  const top = topOf(tree);
  const placer = new Placer(tree);
  const types = new Map<IndexNode, string | null>();
  const lastOfType = new Map<string | null, IndexNode>();

  const addNew = ({ line, type }: NewEntry) => {
    let neighbour = lastOfType.get(type);
    if (!neighbour) {
      const home = homeFor(top, type);
      const pointers = home.children.filter((node) => node.kind === "item" && pointerOf(node));
      neighbour = pointers.findLast((node) => (types.get(node) ?? typeOf(node)) === type) ?? pointers.at(-1);
      if (!neighbour) return appendNode(home, Object.assign(nodeFrom(line), { lead: [""] }));
    }
    return insertAfter(neighbour, nodeFrom(numberedAfter(neighbour, line)));
  };
  const added = entries.map((entry) => {
    if (entry.context) return appendNode(placer.parentFor(entry.context), nodeFrom(entry.line));
    const node = addNew(entry);
    types.set(node, entry.type);
    lastOfType.set(entry.type, node);
    return node;
  });

  liftIfPastCut(tree, added, format);
}

/** As `addToTree`, for one entry and a text. */
export const insertEntry = (text: string, line: string, format: IndexFormat, type: string | null = null) =>
  editIndex(text, (tree) => addToTree(tree, [{ line, type }], format));
