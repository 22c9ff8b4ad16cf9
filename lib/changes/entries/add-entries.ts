import { fileIn } from "@/lib/changes/folder-file";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { conventionsOf } from "@/lib/memory/conventions";
import { addToTree, type NewEntry } from "@/lib/memory/index/add";
import { entriesPastCut, entriesPushedOut, measureIndex } from "@/lib/memory/index/budget";
import { nodeFrom } from "@/lib/memory/index/edit";
import { type Entry, parseEntries, pointerOf } from "@/lib/memory/index/entries";
import { formatEntry } from "@/lib/memory/index/entry-words";
import { editIndex } from "@/lib/memory/index/print";
import type { IndexNode } from "@/lib/memory/index/tree";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, mostImportantFirst, type Note } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { stemOf } from "@/lib/memory/paths";
import { plainText, plural, shorten, withoutKeys } from "@/lib/memory/text/words";
import { atOnce, type Steps } from "@/lib/memory/util/steps";

const HOOK_LENGTH = 150;

type Described = Pick<Note, "path" | "name" | "description" | "text">;

/** An entry for a note, in the folder's style. A hook that is given is kept as it is; else one is made of the note's words. */
export function entryFor(folder: Folder, note: Described, given?: string): string {
  const hook = given || shorten(withoutKeys(note.description ?? plainText(bodyOf(note.text))), HOOK_LENGTH);
  return formatEntry({ title: note.name ?? stemOf(note.path), path: note.path, hook }, conventionsOf(folder));
}

/** A folder's first index. It lists every note, because having an index turns off the client's own list. */
export function firstIndexText(folder: Folder, keep: (note: Note) => boolean = () => true): string {
  return folder.notes
    .filter((note) => !note.problem && keep(note))
    .sort(mostImportantFirst)
    .map((note) => `${entryFor(folder, note)}\n`)
    .join("");
}

const MOST_NAMED = 5;

function nameEntries(entries: Entry[]): string {
  const titles = entries
    .slice(0, MOST_NAMED)
    .map(({ pointer, text }) => `“${shorten(withoutKeys(plainText(pointer?.link.label ?? text)), 50)}”`);
  return titles.join(", ") + (entries.length > MOST_NAMED ? ` and ${entries.length - MOST_NAMED} more` : "");
}

/** Tells the user, before they agree, which entries a change to an index pushes past the cut. */
export function warnIfPushedOut(plan: PlanBuilder, folder: Folder, before: string, after: string): void {
  const pushed = entriesPushedOut(before, after, conventionsOf(folder));
  if (!pushed.length) return;
  const count = plural(pushed.length, "entry", "entries");
  plan.notice(`The index of ${folder.name} is full: ${count} will no longer load (${nameEntries(pushed)}).`);
}

function warnIfNotLoaded(plan: PlanBuilder, folder: Folder, before: string, after: string): void {
  const load = measureIndex(after, conventionsOf(folder));
  if (load.cutAt === null) return;
  const old = new Set(parseEntries(before).map(({ text }) => text));
  const count = entriesPastCut(parseEntries(after), load).filter(({ text }) => !old.has(text)).length;
  if (count)
    plan.notice(`In ${folder.name}, ${plural(count, "new entry", "new entries")} will not load. Fit the index.`);
}

/** Puts each entry under the headings that it had, or under one that fits it, beside notes of its type. */
export const addEntries = (...add: Parameters<typeof addEntriesInSteps>) => atOnce(addEntriesInSteps(...add));

export function* addEntriesInSteps(
  plan: PlanBuilder,
  folder: Folder,
  entries: NewEntry[],
  { warns = true } = {},
): Steps {
  const file = indexFileOf(folder);
  const pathOf = (node: IndexNode) => {
    const pointer = pointerOf(node);
    return (pointer && linkedPath(folder, INDEX_NAME, pointer.link)) ?? "";
  };
  const listOthers = () => {
    const own = new Set(entries.map(({ line }) => pathOf(nodeFrom(line))));
    return firstIndexText(folder, ({ path }) => !own.has(path) && plan.exists(fileIn(folder, path)));
  };
  const before = plan.text(file) ?? listOthers();
  const typeOf = (node: IndexNode) => findNote(folder, pathOf(node))?.type;
  const after = editIndex(before, (tree) => addToTree(tree, entries, conventionsOf(folder), typeOf));

  if (warns) {
    yield;
    warnIfPushedOut(plan, folder, before, after);
    yield;
    warnIfNotLoaded(plan, folder, before, after);
  }
  if (plan.exists(file)) plan.edit(file, () => after);
  else plan.save(file, after);
}

export const addEntry = (plan: PlanBuilder, folder: Folder, line: string, type: string | null) =>
  addEntries(plan, folder, [{ line, type }]);
