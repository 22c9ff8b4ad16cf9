// Combines two edits of one Markdown text on its tree, so that each line stays under the headings and items it has.

import { diffArrays } from "diff";
import { UserError } from "@/lib/memory/errors";
import { mergedText, mergeNote, overlapsOf } from "@/lib/memory/note/three-way";
import { append } from "@/lib/memory/util/group-by";
import { copyOf, keyOf } from "./edit";
import { pointerOf } from "./entries";
import { printIndex } from "./print";
import { descendantsOf, type IndexNode, parseIndex, textOf, withDescendants } from "./tree";

/** Both edits touch this node. */
class Overlap extends Error {
  constructor(readonly node: IndexNode) {
    super("overlap");
  }
}

/** Past this many comparisons, unlike nodes in one run are not searched for rewordings. */
const MOST_COMPARISONS = 40_000;
const MOST_EDITS = 2000;

const same = (a: string[], b: string[]) => a.length === b.length && a.every((line, i) => line === b[i]);
const pick = <Value>(base: Value, mine: Value, theirs: Value, equal = (a: Value, b: Value) => a === b) =>
  equal(theirs, base) ? mine : theirs;

const wordsIn = (nodes: IndexNode[]) => new Set(nodes.flatMap((node) => textOf(node).match(/[\p{L}\p{N}]+/gu) ?? []));

/** A line of words alone: a pointer is known by its target, and a parent by what stands under it. */
const isProse = (node: IndexNode) => !node.depth && !node.children.length && !pointerOf(node);

/** Whether one node is the other, reworded. */
function likeness(a: IndexNode, b: IndexNode): number {
  if (a.kind !== b.kind) return 0;
  const target = pointerOf(a)?.link.target;
  if (a.kind === "frontmatter" || (target && target === pointerOf(b)?.link.target)) return 1;
  const own = wordsIn([a, ...a.children.slice(0, 20)]);
  const other = wordsIn([b, ...b.children.slice(0, 20)]);
  return [...own].filter((word) => other.has(word)).length / Math.max(own.size, other.size, 1);
}

type Pairs = Map<IndexNode, IndexNode>;

/** Whether one line in the very place of this node is that node rewritten, even with no word in common. */
type MayBeRewritten = (node: IndexNode) => boolean;

function pairRewordings(removed: IndexNode[], added: IndexNode[], pairs: Pairs, mayBeRewritten: MayBeRewritten): void {
  if (removed.length * added.length > MOST_COMPARISONS) return;
  const [old] = removed;
  const [fresh] = added;
  const isSwap = removed.length === 1 && added.length === 1;
  if (isSwap && old && fresh && old.kind === fresh.kind && isProse(old) && isProse(fresh) && mayBeRewritten(old)) {
    pairs.set(old, fresh);
    return;
  }
  // One in place of one is a rewording, even if little is left of it.
  const least = isSwap ? 0.25 : 0.5;
  let from = 0;
  for (const node of removed) {
    const scores = added.map((other, i) => (i < from ? 0 : likeness(node, other)));
    const best = scores.indexOf(Math.max(least, ...scores));
    if (best < 0) continue;
    pairs.set(node, added[best] as IndexNode);
    from = best + 1;
  }
}

/** For each node of `base` that an edit kept or reworded among these siblings: what it became. */
function matchSiblings(base: IndexNode[], edited: IndexNode[], mayBeRewritten: MayBeRewritten = () => true): Pairs {
  const pairs: Pairs = new Map();
  // Lines that only one side has cannot match, and leaving them out keeps the diff quick after a large edit.
  const sharedWith = (others: IndexNode[], nodes: IndexNode[]) => {
    const texts = new Set(others.map(textOf));
    return nodes.filter((node) => texts.has(textOf(node)));
  };
  const old = sharedWith(edited, base);
  const kept = sharedWith(base, edited);
  let oldAt = 0;
  let keptAt = 0;
  for (const { added, removed, count } of diffArrays(old.map(textOf), kept.map(textOf), {
    maxEditLength: MOST_EDITS,
  }) ?? []) {
    for (let i = 0; i < count && !added && !removed; i++)
      pairs.set(old[oldAt + i] as IndexNode, kept[keptAt + i] as IndexNode);
    if (!added) oldAt += count;
    if (!removed) keptAt += count;
  }

  const moved = new Set([...old, ...kept]);
  let unmatched: IndexNode[] = [];
  let at = 0;
  for (const node of [...base, undefined]) {
    const twin = node && pairs.get(node);
    if (node && !twin) {
      if (!moved.has(node)) unmatched.push(node);
      continue;
    }
    const end = twin ? edited.indexOf(twin, at) : edited.length;
    const added = edited.slice(at, end).filter((other) => !moved.has(other));
    if (unmatched.length) pairRewordings(unmatched, added, pairs, mayBeRewritten);
    unmatched = [];
    at = end + 1;
  }
  return pairs;
}

const inverse = (pairs: Pairs) => new Map([...pairs].map(([old, now]) => [now, old]));

/** Whether an edit added or changed nothing in or under a node. It may have removed some of it. */
function addsNothing(base: IndexNode, edited: IndexNode): boolean {
  const texts = new Set(withDescendants(base).map(textOf));
  return withDescendants(edited).every((node) => texts.has(textOf(node)));
}

const PART_BREAK = "\n\0";

/** A pointer's link and its hook merge as two lines, so that a rename and a new hook do not overlap. */
function inParts(node: IndexNode): string {
  const text = textOf(node);
  const end = pointerOf(node)?.link.end;
  return end ? text.slice(0, end) + PART_BREAK + text.slice(end) : text;
}

function mergeOwnLines(base: IndexNode, mine: IndexNode, theirs: IndexNode): string[] {
  if (same(base.lines, mine.lines) || same(mine.lines, theirs.lines)) return theirs.lines;
  if (same(base.lines, theirs.lines)) return mine.lines;
  const merge = mergeNote(inParts(base), inParts(theirs), inParts(mine));
  if (overlapsOf(merge).length) throw new Overlap(theirs);
  return mergedText(merge).replace(PART_BREAK, "").split("\n");
}

/** What I put under a node, with the nodes that lead to it; null if nothing. */
function additionsUnder(base: IndexNode, mine: IndexNode): IndexNode | null {
  const origins = inverse(matchSiblings(base.children, mine.children));
  const added = mine.children.flatMap((child) => {
    const old = origins.get(child);
    return (old ? additionsUnder(old, child) : child) ?? [];
  });
  return added.length ? copyOf(mine, added) : null;
}

function mergeNode(base: IndexNode, mine: IndexNode, theirs: IndexNode): IndexNode {
  const aboveOf = ({ parsed }: IndexNode) => parsed?.above ?? [];
  const merged = copyOf(
    pick(base, mine, theirs, (a, b) => same(aboveOf(a), aboveOf(b))),
    [],
  );
  merged.lines = mergeOwnLines(base, mine, theirs);
  merged.depth = pick(base.depth, mine.depth, theirs.depth);
  merged.lead = pick(base.lead, mine.lead, theirs.lead, same);
  merged.line = theirs.line;
  merged.children = mergeSiblings(base.children, mine.children, theirs.children);
  for (const child of merged.children) child.parent = merged;
  return merged;
}

function mergeSiblings(base: IndexNode[], mine: IndexNode[], theirs: IndexNode[]): IndexNode[] {
  const toMine = matchSiblings(base, mine);
  // Where we both wrote over one line, that is an overlap. Where I only removed it, theirs is a new line.
  const toTheirs = matchSiblings(base, theirs, (old) => textOf(toMine.get(old) ?? old) !== textOf(old));
  // Under a parent that they reworded, a line of mine would mean something else, so that counts as a new parent.
  for (const [old, twin] of toTheirs) {
    const own = toMine.get(old);
    const isRenamed = keyOf(old) !== keyOf(twin) && !(pointerOf(old) && pointerOf(twin));
    if (own && isRenamed && additionsUnder(old, own)) toTheirs.delete(old);
  }
  const fromMine = inverse(toMine);
  const fromTheirs = inverse(toTheirs);
  const theirsAlone = new Map(theirs.flatMap((node) => (fromTheirs.has(node) ? [] : [[textOf(node), node] as const])));
  const addedByBoth = new Map<IndexNode, IndexNode>();

  /** What I added, by the node of theirs that it follows. */
  const myAdditions = new Map<IndexNode | null, IndexNode[]>();
  let above: IndexNode | null = null;
  for (const node of mine) {
    const old = fromMine.get(node);
    const twin = old ? toTheirs.get(old) : theirsAlone.get(textOf(node));
    if (old && !twin && !addsNothing(old, node)) {
      const recreated = additionsUnder(old, node);
      if (!recreated) throw new Overlap(node);
      append(myAdditions, above, recreated);
    }
    if (twin && !old) addedByBoth.set(twin, node);
    if (twin) above = twin;
    else if (!old) append(myAdditions, above, copyOf(node));
  }

  const merged = [myAdditions.get(null) ?? []];
  for (const node of theirs) {
    const old = fromTheirs.get(node);
    const own = old ? toMine.get(old) : addedByBoth.get(node);
    if (own) merged.push([mergeNode(old ?? copyOf(node, []), own, node)]);
    else if (!old) merged.push([Object.assign(copyOf(node), { line: node.line })]);
    else if (!addsNothing(old, node)) throw new Overlap(node);
    merged.push(myAdditions.get(node) ?? []);
  }
  const all = merged.flat();
  return [...all.filter(({ depth }) => !depth), ...all.filter(({ depth }) => depth)];
}

/** A line that I removed for good, and that they moved elsewhere, would otherwise live on unnoticed. */
function refuseIfMoved(base: IndexNode, mine: IndexNode, theirs: IndexNode, merged: IndexNode): void {
  const counts = (root: IndexNode) => {
    const found = new Map<string, number>();
    for (const text of descendantsOf(root).map(textOf)) found.set(text, (found.get(text) ?? 0) + 1);
    return (text: string) => found.get(text) ?? 0;
  };
  const inBase = counts(base);
  const inMine = counts(mine);
  const inTheirs = counts(theirs);
  const survivor = descendantsOf(merged).find((node) => {
    const text = textOf(node);
    return !inMine(text) && inBase(text) > 0 && inBase(text) >= inTheirs(text) && !node.children.length;
  });
  if (survivor) throw new Overlap(survivor);
}

/**
 * Both edits of `base`, or the first line of what they overlap on. They overlap where both change one node, and where one
 * removes a node that the other changed, or that they put something under. A parent that my lines need is made again.
 */
export function mergeEdits(base: string, mine: string, theirs: string): { text: string } | { overlap: string } {
  const old = parseIndex(base);
  const own = parseIndex(mine);
  const other = parseIndex(theirs);
  try {
    const root = mergeNode(old.root, own.root, other.root);
    refuseIfMoved(old.root, own.root, other.root, root);
    const [first] = root.children;
    if (first && !own.root.children[0]?.lead.length && !other.root.children[0]?.lead.length) first.lead = [];
    const tail = pick(old.tail, own.tail, other.tail, same);
    return { text: printIndex({ root, tail, endsInBreak: pick(old.endsInBreak, own.endsInBreak, other.endsInBreak) }) };
  } catch (error) {
    if (error instanceof Overlap) return { overlap: error.node.lines[0] ?? "" };
    // The printer found that the two do not fit together.
    if (error instanceof UserError) return { overlap: "" };
    throw error;
  }
}
