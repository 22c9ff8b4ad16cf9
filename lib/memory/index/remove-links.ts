import type { Link } from "@/lib/memory/markdown/links";
import { replaceSpans, type Span } from "@/lib/memory/text/text";
import { removeNodes } from "./edit";
import { linksIn, pointerOf } from "./entries";
import { editIndex } from "./print";
import { inlineReferences } from "./references";
import { descendantsOf, type IndexNode, type IndexTree, textOf } from "./tree";

export type LinkTest = (link: Pick<Link, "kind" | "target">) => boolean;

export interface LinkRemoval {
  isTarget: LinkTest;
  /** Whether a link leads to something else that is worth keeping its line for. */
  isOther: LinkTest;
  /** Whether the lines under an entry go with it. If not, an entry that has some stays as words. */
  withChildren?: boolean;
}

const JOINER = /^ ?[,;·•/+] ?$/;

/** Whether the link is what the node is about, and not a word in a sentence. */
function onlyPoints(node: IndexNode, link: Link, usesSeparators: boolean): boolean {
  const text = textOf(node);
  const before = text.slice(0, link.start);
  const after = text.slice(link.end);
  const pointer = pointerOf(node);
  if (pointer) {
    const runsOn = !pointer.separator.trim() && /^[\p{L},]/u.test(pointer.hook);
    return !runsOn || (node.kind === "item" && !usesSeparators);
  }
  if (node.kind === "row") {
    const cellsOf = (row: string) => row.replace(/^\s*\|?/, "|").split("|");
    const isAloneInCell = /(?:^|\|)[\s*_`]*$/.test(before) && /^[\s*_`]*(?:\||$)/.test(after);
    const column = cellsOf(before).length - 1;
    // In `| Topic | File | Hook |`, a row is about the note in its second cell.
    const header = node.parent?.kind === "table" ? (cellsOf(node.parent.lines[0] ?? "")[2] ?? "") : "";
    const isFileColumn = column === 2 && /^[\s*_]*(?:file|note|memory|link|arquivo|nota)s?[\s*_]*$/i.test(header);
    return isAloneInCell && (column === 1 || isFileColumn);
  }
  // A pointer behind a date or an emoji.
  const isPointerLike = !/\p{L}/u.test(before) && /^[*_]*(?: ?[—–:]| - |$)/.test(after);
  return node.kind === "item" && link.kind === "file" && isPointerLike;
}

/** A node's lines without some of their links. One in a run of links goes with its comma; any other leaves its words. */
export function unlinkedLines(node: IndexNode, isTarget: LinkTest): string[] {
  const text = textOf(node);
  const spanOf = ({ start, end }: Link): Span =>
    text[start - 1] === "`" && text[end] === "`" ? { start: start - 1, end: end + 1 } : { start, end };
  const runs: Link[][] = [];
  for (const link of linksIn(node)) {
    const last = runs.at(-1)?.at(-1);
    if (last && JOINER.test(text.slice(spanOf(last).end, spanOf(link).start))) runs.at(-1)?.push(link);
    else runs.push([link]);
  }
  const edits = runs.flatMap((run) => {
    const firstKept = run.findIndex((link) => !isTarget(link));
    return run.flatMap((link, i) => {
      if (!isTarget(link)) return [];
      if (firstKept === -1) return link.kind === "mention" ? [] : [{ ...link, text: link.label }];
      const own = spanOf(link);
      const neighbour = spanOf(run[i < firstKept ? i + 1 : i - 1] ?? link);
      const span = i < firstKept ? { start: own.start, end: neighbour.start } : { start: neighbour.end, end: own.end };
      return [{ ...span, text: "" }];
    });
  });
  return edits.length ? replaceSpans(text, edits).split("\n") : node.lines;
}

/** The nodes that are there only to point to a target, in the order of the text. */
export function entriesPointingTo(tree: IndexTree, { isTarget, isOther }: LinkRemoval): IndexNode[] {
  const nodes = descendantsOf(tree.root);
  const hooked = nodes.flatMap((node) => pointerOf(node) ?? []).filter(({ hook }) => hook);
  const usesSeparators = hooked.filter(({ separator }) => separator.trim()).length * 2 >= hooked.length;
  return nodes.filter((node) => {
    const links = linksIn(node);
    if (!links[0] || !isTarget(links[0]) || links.some((link) => !isTarget(link) && isOther(link))) return false;
    return node.kind === "definition" || onlyPoints(node, links[0], usesSeparators);
  });
}

/**
 * Takes out what points to some notes. An entry that only points there goes whole. Where its line also points elsewhere,
 * states a fact or has lines under it, its words stay. Gives the lines that stand under such entries.
 */
export function removeLinksFrom(tree: IndexTree, removal: LinkRemoval): IndexNode[] {
  const gone = new Set<IndexNode>();
  const under = new Set<IndexNode>();
  // From the bottom up, so that a parent goes when all of its children do.
  for (const node of entriesPointingTo(tree, removal).reverse()) {
    const staying = descendantsOf(node).filter((child) => !gone.has(child));
    for (const child of staying) under.add(child);
    if (!staying.length || removal.withChildren) gone.add(node);
  }
  removeNodes(gone);
  for (const node of descendantsOf(tree.root)) node.lines = unlinkedLines(node, removal.isTarget);
  return [...under].sort((a, b) => a.line - b.line);
}

/** As `removeLinksFrom`, for a text. */
export function removeLinks(written: string, removal: LinkRemoval): { text: string; under: IndexNode[] } {
  let under: IndexNode[] = [];
  const inlined = inlineReferences(written, (target) => removal.isTarget({ kind: "file", target }));
  const text = editIndex(inlined, (tree) => {
    under = removeLinksFrom(tree, removal);
  });
  return { text, under };
}
