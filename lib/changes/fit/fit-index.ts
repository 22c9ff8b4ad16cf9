import { fileIn } from "@/lib/changes/folder-file";
import { isTaken } from "@/lib/changes/notes/create-note";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { measureIndex } from "@/lib/memory/index/budget";
import { topOf } from "@/lib/memory/index/context";
import { appendNode, nodeFrom, removeAndPrune } from "@/lib/memory/index/edit";
import { formatEntry } from "@/lib/memory/index/entry-words";
import { textWithContext } from "@/lib/memory/index/excerpt";
import { layOut, printIndex } from "@/lib/memory/index/print";
import { reachInSteps, reachOf } from "@/lib/memory/index/reach";
import { inlineReferences } from "@/lib/memory/index/references";
import { descendantsOf, type IndexNode, parseIndex, textOf } from "@/lib/memory/index/tree";
import type { Folder } from "@/lib/memory/model";
import { fileNameFor, newNoteText } from "@/lib/memory/note/new-note";
import { plainText, plural, shorten } from "@/lib/memory/text/words";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { bundle } from "./bundles";
import { type Candidate, rankCandidates } from "./candidates";
import { describe, stemWordsOf } from "./describe";

export interface FitOptions {
  /** First lines of the entries and sections that must stay in the index. */
  hold?: number[];
  /** In how many conversations Claude opened a note. */
  opened?(path: string): number | null;
  /** Told of each entry or section that leaves the index. */
  onMove?(move: { line: number; title: string; to: string }): void;
}

/** The least count for which `fits` holds, or `most` if there is none. */
function* leastThatFits(most: number, fits: (count: number) => Steps<boolean>): Steps<number> {
  // Each candidate that stays takes a line.
  let low = Math.max(0, most - BUDGET.lines);
  let high = most;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (yield* fits(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

/**
 * Makes the whole index load, with room to spare. Every line of it stays in some file that the index reaches, under
 * the headings and items that it had.
 */
export const fitIndex = (plan: PlanBuilder, folder: Folder, options?: FitOptions) =>
  atOnce(fitIndexInSteps(plan, folder, options));

export function* fitIndexInSteps(
  plan: PlanBuilder,
  folder: Folder,
  { hold = [], opened, onMove }: FitOptions = {},
): Steps<string> {
  const file = indexFileOf(folder);
  const content = plan.content(file);
  if (!content) throw new UserError("not-found", `${folder.name} has no index to fit.`);
  const text = inlineReferences(plan.text(file) ?? "");
  const conventions = conventionsOf(folder);
  yield;
  const source = parseIndex(text);
  const top = topOf(source);
  const candidates = yield* rankCandidates(source, {
    folder,
    hold: new Set(hold),
    indexMtimeMs: Math.floor(content.mtimeMs === "now" ? plan.now : content.mtimeMs),
    opened: (path) => opened?.(path) ?? 0,
  });

  const notesFor = (moving: Candidate[]) => {
    const claimed = new Set<string>();
    const names = new Map<string, number>();
    return bundle(moving, top).map((bundled) => {
      const { name: plainName, description } = describe(bundled, top);
      names.set(plainName, (names.get(plainName) ?? 0) + 1);
      const name = names.get(plainName) === 1 ? plainName : `${plainName} ${names.get(plainName)}`;
      const type = bundled.candidates.some(({ writtenMs }) => writtenMs) ? "project" : "reference";
      const path = fileNameFor(
        stemWordsOf(name),
        type,
        conventions,
        (own) => claimed.has(own) || isTaken(plan, folder, own),
      );
      claimed.add(path);
      return { ...bundled, name, description, type, path };
    });
  };
  /** The index with the first so many candidates moved out. */
  function* arrange(count: number) {
    yield;
    const notes = notesFor(candidates.slice(0, count));
    yield;
    const tree = parseIndex(text);
    yield;
    const byLine = new Map([tree.root, ...descendantsOf(tree.root)].map((node) => [node.line, node]));
    const twinOf = ({ line }: IndexNode) => byLine.get(line) as IndexNode;
    const ownTop = topOf(tree);
    const parents = new Set([ownTop, ...notes.map(({ parent }) => twinOf(parent))]);
    const leaving = candidates.slice(0, count).flatMap(({ nodes }) => nodes.map(twinOf));
    // A heading that has lost all that it stood over is repeated in the note.
    removeAndPrune(leaving, (emptied) => !parents.has(emptied));
    for (const { parent, name, path, description } of notes) {
      const pointer = nodeFrom(formatEntry({ title: name, path, hook: description }, conventions));
      appendNode(twinOf(parent), { ...pointer, lead: [""] });
    }
    return { tree, notes, load: measureIndex(layOut(tree).text, conventions) };
  }
  function* fits(count: number) {
    const { lines, chars, cutAt } = (yield* arrange(count)).load;
    return cutAt === null && lines < BUDGET.aimLines && chars < BUDGET.aimChars;
  }

  let result = yield* arrange(yield* leastThatFits(candidates.filter(({ isLasting }) => !isLasting).length, fits));
  if (result.load.cutAt !== null && candidates.some(({ isLasting }) => isLasting)) {
    result = yield* arrange(yield* leastThatFits(candidates.length, fits));
    plan.notice("Feedback and user entries alone are over the limit, so the least used of them move too.");
  }
  if (result.load.cutAt !== null) {
    plan.notice("What is held back is over the limit, so part of the index still will not load.");
  }
  if (!result.notes.length) return `Fit the index of ${folder.name}`;

  for (const { candidates: moved, path, ...note } of result.notes) {
    const body = textWithContext(
      moved.flatMap(({ parts }) => parts),
      source.root,
    );
    const modifiedMs = moved.reduce((latest, { dateMs }) => Math.max(latest, dateMs), 0);
    plan.save(fileIn(folder, path), newNoteText({ ...note, body, modifiedMs }, conventions.shape), modifiedMs);
    for (const { nodes } of moved) {
      onMove?.({ line: nodes[0].line, title: shorten(plainText(textOf(nodes[0])), 120), to: path });
    }
    yield;
  }
  plan.edit(file, () => printIndex(result.tree));
  yield;
  const fitted = plannedFolder(plan, folder);
  yield* reachInSteps(fitted);
  refuseIfOutOfReach(fitted, result.notes);
  plan.rearranges = true;
  return `Fit the index of ${folder.name}, with ${plural(result.notes.length, "new note")}`;
}

/** The last guard of the promise, against Markdown so odd that a pointer lands where it is no link. */
function refuseIfOutOfReach(fitted: Folder, notes: { path: string }[]): void {
  if (notes.every(({ path }) => reachOf(fitted).get(path)?.reach !== "none")) return;
  const why = "an unclosed comment or code fence would hide a pointer. Close that first";
  throw new UserError("unreadable", `${indexFileOf(fitted)} cannot be fitted: ${why}.`);
}
