import { conventionsOf } from "@/lib/memory/conventions";
import { type Entry, parseEntries } from "@/lib/memory/entries";
import { bodyOf } from "@/lib/memory/frontmatter";
import { entriesPushedOut, formatEntry, insertEntry } from "@/lib/memory/index-edit";
import { findNote } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { linkedPath } from "@/lib/memory/resolve-link";
import { plainText, plural, shorten } from "@/lib/memory/words";
import { fileIn } from "./folder-file";
import { indexFileOf, type PlanBuilder } from "./plan-builder";

const HOOK_LENGTH = 150;

type Described = Pick<Note, "path" | "name" | "description" | "text">;

/** An entry for a note, in the folder's style. */
export function entryFor(folder: Folder, note: Described): string {
  const hook = shorten(note.description ?? plainText(bodyOf(note.text)), HOOK_LENGTH);
  return formatEntry({ title: note.name ?? stemOf(note.path), path: note.path, hook }, conventionsOf(folder));
}

/** A folder's first index. It lists every note, because having an index turns off the client's own list. */
export function firstIndexText(folder: Folder, keep: (note: Note) => boolean = () => true): string {
  const lasting = (note: Note) => Number(note.type === "feedback" || note.type === "user");
  return folder.notes
    .filter((note) => !note.problem && keep(note))
    .sort((a, b) => lasting(b) - lasting(a) || b.mtimeMs - a.mtimeMs)
    .map((note) => `${entryFor(folder, note)}\n`)
    .join("");
}

/** Puts an entry where it loads, beside notes of its type. Says so in the plan if that pushes others past the cut. */
export function addEntry(plan: PlanBuilder, folder: Folder, line: string, type: string | null): void {
  const file = indexFileOf(folder);
  const format = conventionsOf(folder);
  const pathOf = (entry?: Entry) => (entry?.pointer ? linkedPath(folder, INDEX_NAME, entry.pointer.link) : null);
  const own = pathOf(parseEntries(line)[0]);
  const before =
    plan.text(file) ?? firstIndexText(folder, (note) => note.path !== own && plan.exists(fileIn(folder, note.path)));
  const after = insertEntry(before, line, format, (entry) => findNote(folder, pathOf(entry) ?? "")?.type === type);

  const pushed = entriesPushedOut(before, after, format).length;
  if (pushed)
    plan.notice(`The index of ${folder.name} is full: ${plural(pushed, "entry", "entries")} will no longer load.`);
  if (plan.exists(file)) plan.edit(file, () => after);
  else plan.save(file, after);
}
