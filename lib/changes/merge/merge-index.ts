// What it means for one index to take in another. Notes and instruction files merge the same way.

import { isUnconditional, plainTopOf, topOf } from "@/lib/memory/index/context";
import { appendNode, copyOf, insertAfter, insertNode, keyOf, removeNodes, setDepth } from "@/lib/memory/index/edit";
import { type Pointer, pointerOf } from "@/lib/memory/index/entries";
import { printIndex } from "@/lib/memory/index/print";
import { inlineReferences } from "@/lib/memory/index/references";
import { descendantsOf, type IndexNode, newNode, parseIndex, textOf } from "@/lib/memory/index/tree";
import type { Link } from "@/lib/memory/markdown/links";
import { stemOf } from "@/lib/memory/paths";
import { oneLine } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";

export interface IndexMerge {
  /** The note that a pointer leads to. */
  pathOf?(link: Link): string | null;
  /** Whose wording wins when both indexes point to this note; "both" joins them on one line. */
  wordingFor?(path: string): "both" | "existing" | "incoming";
}

const meanAlike = (a: IndexNode, b: IndexNode) => isUnconditional(a) && isUnconditional(b);
const isStep = (node: IndexNode | undefined) => node?.kind === "item" && /^\s*\d/.test(textOf(node));

const wordsOf = (text: string) => ` ${oneLine(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " "))} `;

/** Whether a clause of the line starts with the text: "do not use pnpm" does not say "use pnpm". */
export function says(line: string, text: string): boolean {
  const whole = oneLine(line);
  const part = oneLine(text);
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    const opens = /(?:[—–:：;→)\]*_`]|\s-|\.md) ?$/.test(whole.slice(Math.max(at - 4, 0), at));
    if (opens && !/[\p{L}\p{N}]/u.test(whole.charAt(at + part.length))) return true;
  }
  return !part;
}

/** A pointer's lines with what another pointer to the same note adds: its title, its hook and the lines that it wraps onto. */
function joinedLines(twin: IndexNode, other: IndexNode, { link, hook }: Pointer): string[] {
  const [first = "", ...below] = twin.lines;
  const isKnownLabel = [first, stemOf(link.target), hook].some((text) =>
    wordsOf(text).includes(wordsOf(link.label.replace(/\.md$/, ""))),
  );
  const comment = /<!--.*-->\s*$/.exec(other.lines[0] ?? "")?.[0] ?? "";
  const added = [isKnownLabel ? "" : link.label, says(first, hook) ? "" : hook].filter(Boolean).join(": ");
  const joined = added ? first.trimEnd() + (pointerOf(twin)?.hook ? "; " : " — ") + added : first;
  const held = new Set(below.map(oneLine));
  const wrapped = other.lines.slice(1).filter((line) => !held.has(oneLine(line)));
  const indent = `${/^\s*/.exec(first)?.[0]}  `;
  return [
    joined.includes(comment.trim()) ? joined : `${joined} ${comment}`,
    ...below,
    ...wrapped.map((line) => indent + line.trimStart()),
  ];
}

/** A second frontmatter or title, and a heading with nothing new under it, stay as comments, which cost no budget. */
function leftoverComments(lines: string[], merged: IndexNode): IndexNode[] {
  const bare = (line: string) => oneLine(line.replace(/^#+\s/, "")).toLowerCase();
  const held = new Set(descendantsOf(merged).flatMap((node) => node.lines.map(bare)));
  return [...new Set(lines)].flatMap((line) => {
    const comment = `<!-- From a merged index: ${line.trim().replaceAll("-->", "-- >")} -->`;
    return /^[-=\s]*$/.test(line) || held.has(bare(line)) || held.has(bare(comment))
      ? []
      : newNode("comment", [comment]);
  });
}

/**
 * Adds what `incoming` says and `existing` does not, each line under the headings and items that it had. No line of
 * `existing` moves, and what is commented out there stands in for nothing.
 */
export const mergeIndex = (...merge: Parameters<typeof mergeIndexInSteps>) => atOnce(mergeIndexInSteps(...merge));

export function* mergeIndexInSteps(existing: string, incoming: string, options: IndexMerge = {}): Steps<string> {
  const { pathOf = () => null, wordingFor = () => "both" } = options;
  const tree = parseIndex(existing);
  yield;
  const other = parseIndex(inlineReferences(incoming));
  const top = topOf(tree);
  // Blank lines under a bare title were a gap before the entries, not the end of the file.
  if (!top.children.length && incoming.trim()) tree.tail = other.tail;

  const noteOf = (node: IndexNode) => {
    const pointer = pointerOf(node);
    return pointer && pathOf(pointer.link);
  };
  /** Two pointers to one note are one item, whatever their words. */
  const identityOf = (node: IndexNode) => noteOf(node) ?? keyOf(node);
  yield* mapInSteps(descendantsOf(tree.root), pointerOf);
  const everywhere = groupBy(descendantsOf(tree.root), identityOf);
  yield;
  const spelledOut = inlineReferences(existing);
  const asReferences = new Set(spelledOut === existing ? [] : descendantsOf(parseIndex(spelledOut).root).map(keyOf));
  const leftovers: string[] = [];

  /** Whether a pointer to the same note now stands for this one. One that is `near` may take its words. */
  function isAbsorbed(node: IndexNode, path: string, near: IndexNode[]): boolean {
    const pointer = pointerOf(node) as Pointer;
    const wording = wordingFor(path);
    const all = (everywhere.get(path) ?? []).filter(({ parent }) => parent);
    const twins = wording === "both" ? all.filter((twin) => near.includes(twin) || meanAlike(twin, node)) : all;
    const saysItAll = (twin: IndexNode) => textOf(twin) === joinedLines(twin, node, pointer).join("\n");
    if (!twins.length) return !all.length && asReferences.has(keyOf(node));
    if (wording === "existing" || twins.some((twin) => keyOf(twin) === keyOf(node))) return true;
    const [twin = twins[0] as IndexNode] = near;
    if (wording === "incoming" && twin.lines.length === 1 && node.lines.length === 1) {
      if (near.length) twin.lines = [(/^\s*/.exec(textOf(twin))?.[0] ?? "") + textOf(node).trimStart()];
      else if (!twin.children.length) removeNodes([twin]);
      return near.length > 0;
    }
    if (twins.some(saysItAll)) return true;
    if (near.length) twin.lines = joinedLines(twin, node, pointer);
    return near.length > 0;
  }

  /** `into` are the nodes here that stand for `from`. If there is none, `create` adds one when something needs it. */
  function* mergeChildren(from: IndexNode[], into: IndexNode[], create: () => IndexNode, isTop = false): Steps {
    const known = groupBy(
      into.flatMap(({ children }) => children),
      identityOf,
    );
    let target = into[0];
    const ensure = () => (target ??= create());
    let previous: IndexNode | undefined;
    let wasAdded = false;

    const firstKnownStep = from.find((node) => isStep(node) && known.has(identityOf(node)));
    const stepAfter = (node: IndexNode) =>
      firstKnownStep && firstKnownStep.line > node.line ? known.get(identityOf(firstKnownStep))?.[0] : undefined;

    for (const node of from) {
      yield;
      const identity = identityOf(node);
      const near = known.get(identity) ?? [];
      const path = noteOf(node);
      let added: IndexNode | undefined;
      const add = () => {
        const copy = copyOf(node, []);
        // A step keeps its place among the steps that both have.
        const next = isStep(node) && !isStep(previous) ? stepAfter(node) : undefined;
        if (next?.parent) added = insertNode(next.parent, copy, next.parent.children.indexOf(next));
        else if (isStep(node) && isStep(previous) && previous?.parent) added = insertAfter(previous, copy);
        else added = appendNode(ensure(), copy);
        return added;
      };

      // A line that stood under nothing is said already wherever it holds without a condition.
      const isSaidElsewhere = (twin: IndexNode) => node.kind === "comment" || (isTop && isUnconditional(twin));
      const isSaid = near.length > 0 || (!node.children.length && !!everywhere.get(identity)?.some(isSaidElsewhere));
      if (node.kind === "frontmatter") leftovers.push(...node.lines);
      else if (node.kind === "rule") {
        if (wasAdded && node !== from.at(-1)) add();
      } else if (path ? !isAbsorbed(node, path, near) : !isSaid && !node.children.length) add();

      if (node.children.length) yield* mergeChildren(node.children, added ? [added] : near, add);
      if (!added && !near.length && node.children.length && !path && !isSaid) {
        if (node.depth) leftovers.push(...node.lines);
        else if (node.kind !== "table") add();
      }
      previous = added ?? near[0];
      wasAdded = added !== undefined;
    }
  }

  const title = topOf(other);
  const otherTop = title.depth && keyOf(title) === keyOf(top) ? title : plainTopOf(other);
  if (otherTop !== other.root) leftovers.push(...otherTop.lines);
  const arriving = other.root.children.flatMap((node) => (node === otherTop ? node.children : node));
  // A top heading stands beside a title that says something, not under it.
  const home = arriving.some(({ depth }) => depth === 1) ? plainTopOf(tree) : top;
  // Alone at its level it would read as the title.
  for (const node of arriving)
    if (node.depth === 1 && !home.children.some(({ depth }) => depth === 1)) setDepth(node, 2);
  yield* mergeChildren(arriving, [home], () => home, true);

  const last = descendantsOf(tree.root).findLast(({ depth }) => depth) ?? tree.root;
  for (const comment of leftoverComments(leftovers, tree.root)) appendNode(last, comment);
  yield;
  const merged = printIndex(tree);
  return merged === existing || merged.endsWith("\n") ? merged : `${merged}\n`;
}
