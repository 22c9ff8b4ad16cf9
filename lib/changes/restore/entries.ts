import { addEntriesInSteps, entryFor, warnIfPushedOut } from "@/lib/changes/entries/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import { mergeIndex } from "@/lib/changes/merge/merge-index";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolderInSteps } from "@/lib/changes/planned-folder";
import { indexFormatOf } from "@/lib/memory/conventions";
import { liftIfPastCut } from "@/lib/memory/index/add";
import { contextOf, topOf } from "@/lib/memory/index/context";
import { appendNode, copyOf, insertAfter, insertNode, keyOf, nodeFrom, Placer } from "@/lib/memory/index/edit";
import { linksIn, liveLinks } from "@/lib/memory/index/entries";
import { printIndex } from "@/lib/memory/index/print";
import { inlineReferences } from "@/lib/memory/index/references";
import { entriesPointingTo, type LinkTest, unlinkedLines } from "@/lib/memory/index/remove-links";
import { indexPathsOf } from "@/lib/memory/index/sub-index";
import { descendantsOf, type IndexNode, type IndexTree, parseIndex, withDescendants } from "@/lib/memory/index/tree";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath, resolveLink } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { relativeTo } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";

/** Adds to today's index every entry of a lost one that it lacks. */
export function restoreLostIndex(plan: PlanBuilder, folder: Folder, lostText: string): void {
  const options = {
    pathOf: (link: Parameters<LinkTest>[0]) => linkedPath(folder, INDEX_NAME, link) ?? link.target,
    wordingFor: () => "existing" as const,
  };
  plan.edit(indexFileOf(folder), (text) => mergeIndex(text, lostText, options));
}

/**
 * Gives `tree` the links to the `waiting` notes that an older version of it had, and crosses those notes off.
 * A line that lost only its link gets that back. A whole entry returns under its headings, after its old neighbour.
 */
function* putBack(
  tree: IndexTree,
  old: IndexTree,
  folder: Folder,
  from: string,
  waiting: Set<string>,
): Steps<IndexNode[]> {
  const pathOf = (link: Parameters<LinkTest>[0]) => linkedPath(folder, from, link) ?? "";
  const returning = new Set(waiting);
  const isBack: LinkTest = (link) => returning.has(pathOf(link));
  const isStillGone: LinkTest = (link) => resolveLink(folder, from, link).to === "nothing";
  const isEither: LinkTest = (link) => isBack(link) || isStillGone(link);
  yield* mapInSteps(descendantsOf(old.root), linksIn);
  const ownEntries = new Set(entriesPointingTo(old, { isTarget: isBack, isOther: (link) => !isStillGone(link) }));
  yield;
  const present = groupBy(descendantsOf(tree.root), keyOf);
  const find = (node: IndexNode, lines: string[]) => present.get(keyOf({ ...node, lines }));
  const placer = new Placer(tree);
  const oldTop = topOf(old);
  /** For each old parent: what stands today for the last of its children that we have passed. */
  const neighbours = new Map<IndexNode | null, IndexNode[]>();
  const placed = new Set<IndexNode>();
  const added: IndexNode[] = [];

  for (const node of descendantsOf(old.root)) {
    yield;
    const paths = linksIn(node).filter(isBack).map(pathOf);
    const whole = unlinkedLines(node, isStillGone);
    const remnants = find(node, unlinkedLines(node, isEither)) ?? find(node, unlinkedLines(node, isBack));
    let twins = remnants ?? find(node, node.lines);
    const isWanted = paths.length > 0 && !placed.has(node);
    if (isWanted && remnants) {
      const [remnant] = remnants;
      remnant.lines = remnant.lines.length === whole.length ? indentedLike(remnant.lines, whole) : whole;
    } else if (isWanted && ownEntries.has(node)) {
      const isGone = (child: IndexNode) => withDescendants(child).every((part) => !find(part, part.lines));
      const children = node.children.filter((child) => isGone(child) && !linksIn(child).some(isStillGone));
      const copy = Object.assign(copyOf(node, children), { lines: whole });
      const parent = placer.parentFor(contextOf(node, oldTop));
      const above = neighbours.get(node.parent)?.find((twin) => twin.parent === parent);
      twins = [above ? insertAfter(above, copy) : insertNode(parent, copy, 0)];
      added.push(copy);
      for (const part of children.flatMap(withDescendants)) placed.add(part);
    } else if (isWanted && !twins) {
      // The line that it shared has been reworded, so it gets one of its own in the same place.
      const parent = placer.parentFor(contextOf(node, oldTop).filter(({ kind }) => kind !== "table"));
      for (const note of paths.flatMap((path) => (waiting.delete(path) && findNote(folder, path)) || [])) {
        added.push(appendNode(parent, nodeFrom(entryFor(folder, { ...note, path: relativeTo(from, note.path) }))));
      }
    }
    if (twins || placed.has(node)) for (const path of paths) waiting.delete(path);
    if (twins) neighbours.set(node.parent, twins);
  }
  return added;
}

const indentedLike = (model: string[], lines: string[]) =>
  lines.map((line, i) => (/^\s*/.exec(model[i] ?? "")?.[0] ?? "") + line.trimStart());

/**
 * Gives restored notes their entries: each what it had in the newest version of an index or sub-index that lists it,
 * else a new one, unless it may `stayUnlisted`. A folder with no index gets none, since the client then lists every note.
 */
export const restoreEntries = (...restore: Parameters<typeof restoreEntriesInSteps>) =>
  atOnce(restoreEntriesInSteps(...restore));

export function* restoreEntriesInSteps(
  plan: PlanBuilder,
  before: Folder,
  paths: string[],
  pastTexts: (file: string) => Iterable<string>,
  stayUnlisted: Set<string>,
): Steps {
  if (!plan.exists(indexFileOf(before))) return;
  const folder = yield* plannedFolderInSteps(plan, before);
  // Hidden files and pictures come back too, and never had an entry.
  const waiting = new Set(paths.filter((path) => findNote(folder, path) && /^(?!\.|.*\/\.).*\.md$/i.test(path)));
  const indexPaths = indexPathsOf(folder);
  const listedIn = (text: string, from: string) => liveLinks(text).map((link) => linkedPath(folder, from, link) ?? "");
  for (const from of indexPaths) {
    for (const path of listedIn(plan.text(fileIn(folder, from)) ?? "", from)) waiting.delete(path);
  }

  for (const from of indexPaths) {
    const file = fileIn(folder, from);
    for (const past of waiting.size ? pastTexts(file) : []) {
      yield;
      if (!listedIn(past, from).some((path) => waiting.has(path))) continue;
      const text = plan.text(file) ?? "";
      const tree = parseIndex(text);
      yield;
      const added = yield* putBack(tree, parseIndex(inlineReferences(past)), folder, from, waiting);
      if (from === INDEX_NAME) liftIfPastCut(tree, added, indexFormatOf(folder));
      yield;
      const restored = printIndex(tree);
      yield;
      if (from === INDEX_NAME) warnIfPushedOut(plan, folder, text, restored);
      plan.edit(file, () => restored);
      if (!waiting.size) break;
    }
  }
  const unlisted = folder.notes.filter(({ path, file }) => waiting.has(path) && !stayUnlisted.has(file));
  const entries = yield* mapInSteps(unlisted, (note) => ({ line: entryFor(folder, note), type: note.type }));
  if (entries.length) yield* addEntriesInSteps(plan, folder, entries);
}
