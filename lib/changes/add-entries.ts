import { conventionsOf } from "@/lib/memory/conventions";
import { type Entry, parseEntries } from "@/lib/memory/index/entries";
import { entriesPushedOut, formatEntry, insertEntry } from "@/lib/memory/index/index-edit";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, mostImportantFirst, type Note } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { stemOf } from "@/lib/memory/paths";
import { plainText, plural, shorten, withoutKeys } from "@/lib/memory/words";
import { fileIn } from "./folder-file";
import { indexFileOf, type PlanBuilder } from "./plan-builder";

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

/** Tells the user, before they agree, that a change to an index pushes entries past the cut. */
export function warnIfPushedOut(plan: PlanBuilder, folder: Folder, before: string, after: string): void {
  const pushed = entriesPushedOut(before, after, conventionsOf(folder)).length;
  if (pushed)
    plan.notice(`The index of ${folder.name} is full: ${plural(pushed, "entry", "entries")} will no longer load.`);
}

/** Puts entries where they load, each beside notes of its type. */
export function addEntries(plan: PlanBuilder, folder: Folder, entries: { line: string; type: string | null }[]): void {
  const file = indexFileOf(folder);
  const pathOf = (entry?: Entry) => (entry?.pointer ? linkedPath(folder, INDEX_NAME, entry.pointer.link) : null);
  const own = new Set(entries.map(({ line }) => pathOf(parseEntries(line)[0])));
  const before =
    plan.text(file) ?? firstIndexText(folder, (note) => !own.has(note.path) && plan.exists(fileIn(folder, note.path)));
  const addedTypes = new Map(entries.map(({ line, type }) => [line, type]));
  const typeOf = (entry: Entry) => addedTypes.get(entry.text) ?? findNote(folder, pathOf(entry) ?? "")?.type;
  const after = entries.reduce(
    (text, { line, type }) => insertEntry(text, line, conventionsOf(folder), (entry) => typeOf(entry) === type),
    before,
  );

  warnIfPushedOut(plan, folder, before, after);
  if (plan.exists(file)) plan.edit(file, () => after);
  else plan.save(file, after);
}

export const addEntry = (plan: PlanBuilder, folder: Folder, line: string, type: string | null) =>
  addEntries(plan, folder, [{ line, type }]);
