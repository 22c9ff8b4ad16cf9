import { dirname, isAbsolute, resolve } from "node:path";
import { renameInListings } from "@/lib/changes/archive/ledger";
import { warnIfPushedOut } from "@/lib/changes/entries/add-entries";
import { fileIn, refuseIfUnportable } from "@/lib/changes/folder-file";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { findPointer, rewordPointer, wordsOf } from "@/lib/memory/index/entry-words";
import { getNote } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { isInArchive, stemOf } from "@/lib/memory/paths";
import { type Renames, relink } from "./relink";

/** Moves a file and applies `change` to its text. A relative symlink still leads to the same file afterwards. */
export function moveFile(plan: PlanBuilder, from: string, to: string, change: (text: string) => string): void {
  plan.move(from, to);
  const moved = plan.content(to);
  if (moved?.link && !isAbsolute(moved.link) && dirname(from) !== dirname(to)) {
    plan.put(to, { ...moved, link: resolve(dirname(from), moved.link) });
  }
  plan.edit(to, change);
  if (moved?.link && !plan.content(to)?.link) {
    plan.notice(`${from} is a symlink and its text changes, so it becomes a file. What it led to stays as it is.`);
  }
}

/** Makes the links in the index and in the folder's other notes follow. Their dates stay. */
export function followRenames(plan: PlanBuilder, folder: Folder, renames: Renames): void {
  const follow = (path: string) => plan.edit(fileIn(folder, path), (text) => relink(text, folder, path, renames));
  if (plan.exists(indexFileOf(folder))) follow(INDEX_NAME);
  for (const { path, text } of folder.notes) {
    if (!renames.has(path) && relink(text, folder, path, renames) !== text) follow(path);
  }
}

/** `[[links]]` go by name, so with two notes of one name the links to one would lead to the other. */
export function refuseIfNameTaken(folder: Folder, path: string, name: string): void {
  const folded = (text: string) => text.normalize("NFC").toLowerCase();
  const other = folder.notes.find(
    (note) => note.path !== path && folded(note.name ?? stemOf(note.path)) === folded(name),
  );
  if (other) throw new UserError("bad-request", `${other.path} is already named “${name}”. Choose another name.`);
}

/** Gives a note another file name, another `name`, or both. */
export function renameNote(plan: PlanBuilder, folder: Folder, path: string, to: { path: string; name?: string }) {
  const note = getNote(folder, path);
  if (to.path.toLowerCase() === INDEX_NAME.toLowerCase()) {
    throw new UserError("bad-request", `${INDEX_NAME} is the index. Choose another file name.`);
  }
  if (to.path !== path) refuseIfUnportable(to.path);
  const name = to.name?.trim() && to.name !== note.name ? to.name.trim() : undefined;
  if (name) refuseIfNameTaken(folder, path, name);
  const renames: Renames = new Map([[path, { path: to.path, name }]]);
  const change = (text: string) => relink(name ? setField(text, "name", name) : text, folder, path, renames);
  if (to.path === path) plan.edit(fileIn(folder, path), change);
  else moveFile(plan, fileIn(folder, path), fileIn(folder, to.path), change);

  const index = plan.text(indexFileOf(folder));
  const entry = findPointer(index ?? "", folder, path);
  const { title } = wordsOf(entry);
  // A title of the author's own stays; one that repeats the old name follows.
  const newTitle = title === note.name ? name : title === stemOf(path) ? stemOf(to.path) : undefined;
  if (entry && newTitle) {
    plan.edit(indexFileOf(folder), (text) =>
      rewordPointer(text, entry.line, { title: newTitle }, conventionsOf(folder)),
    );
  }
  if (to.path !== path && isInArchive(path) && isInArchive(to.path)) renameInListings(plan, folder, path, to.path);
  followRenames(plan, folder, renames);
  if (index !== null) warnIfPushedOut(plan, folder, index, plan.text(indexFileOf(folder)) ?? "");
  return `Rename ${path} to ${to.path === path ? (name ?? path) : to.path}`;
}
