import { fileIn } from "@/lib/changes/folder-file";
import { entryWith } from "@/lib/changes/notes/create-note";
import { linksTo } from "@/lib/changes/notes/delete-notes";
import { type Renames, relink } from "@/lib/changes/notes/relink";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import type { NewEntry } from "@/lib/memory/index/add";
import { contextOf, plainTopOf } from "@/lib/memory/index/context";
import { copyOf, removeNodes } from "@/lib/memory/index/edit";
import { linksIn } from "@/lib/memory/index/entries";
import { entriesByNote, type NoteEntry } from "@/lib/memory/index/entry-words";
import { textOfTree } from "@/lib/memory/index/excerpt";
import { printIndex } from "@/lib/memory/index/print";
import { inlineReferences } from "@/lib/memory/index/references";
import { entriesPointingTo, type LinkTest, removeLinksFrom, unlinkedLines } from "@/lib/memory/index/remove-links";
import { indexPathsOf } from "@/lib/memory/index/sub-index";
import { type IndexNode, parseIndex, withDescendants } from "@/lib/memory/index/tree";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { mapInSteps, type Steps } from "@/lib/memory/util/steps";

interface Move {
  from: Folder;
  to: Folder;
  /** The notes, which the plan has already written at their destination. */
  paths: string[];
  renames: Renames;
  copy: boolean;
}

/**
 * The entries that moved notes get at their destination, each with its headings, its parents and the lines under it.
 * Unless the notes are only copied, the same lines leave the indexes that they were in.
 */
export function* carryEntries(plan: PlanBuilder, { from, to, paths, renames, copy }: Move): Steps<NewEntry[]> {
  const moving = new Set<string | null>(paths);
  const waiting = new Set(paths);
  const carried: NewEntry[] = [];
  const newEntry = (path: string, old?: NoteEntry) => {
    const newPath = renames.get(path)?.path ?? path;
    return entryWith(to, newPath, plan.text(fileIn(to, newPath)) ?? "", old);
  };

  for (const indexPath of indexPathsOf(from)) {
    const file = fileIn(from, indexPath);
    if (moving.has(indexPath) || !plan.exists(file)) continue;
    const removal = linksTo(from, indexPath, moving);
    const tree = parseIndex(
      inlineReferences(plan.text(file) ?? "", (target) => removal.isTarget({ kind: "file", target })),
    );
    yield;
    yield* mapInSteps(withDescendants(tree.root), linksIn);
    const top = plainTopOf(tree);
    const isNoteHere: LinkTest = (link) => linkedPath(from, indexPath, link) !== null;
    const staysBehind = (node: IndexNode) =>
      withDescendants(node).some((part) => linksIn(part).some((link) => isNoteHere(link) && !removal.isTarget(link)));
    const asSeenFromIndex = new Map([...renames, [indexPath, { path: INDEX_NAME }]]);
    const ownEntries = new Set(entriesPointingTo(tree, removal));
    yield;
    const entries = entriesByNote(tree, from, indexPath);
    const notesByNode = new Map([...entries].map(([path, { node }]) => [node, path]));

    for (const [path, entry] of entries) {
      if (!waiting.delete(path)) continue;
      yield;
      const { node } = entry;
      const context = contextOf(node, top).map((over) => ({
        ...copyOf(over, []),
        lines: unlinkedLines(over, isNoteHere),
      }));
      const { line, type } = newEntry(path, entry);
      if (!ownEntries.has(node)) {
        carried.push({ line, type, context: context.filter(({ kind }) => kind !== "table") });
        continue;
      }
      const children = node.children.filter((child) => !staysBehind(child));
      for (const part of children.flatMap(withDescendants)) waiting.delete(notesByNode.get(part) ?? "");
      const text = relink(textOfTree(copyOf(node, children)), from, indexPath, asSeenFromIndex);
      // A pointer takes the destination's style. A row stays a row.
      carried.push({ line: node.kind === "item" ? text.replace(/^.*/, () => line) : text, type, context });
      removeNodes(children);
    }
    if (copy) continue;
    removeLinksFrom(tree, removal);
    yield;
    plan.edit(file, () => printIndex(tree));
    yield;
  }
  return [...carried, ...(yield* mapInSteps(waiting, newEntry))];
}
