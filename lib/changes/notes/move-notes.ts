import { addEntriesInSteps } from "@/lib/changes/entries/add-entries";
import { carryEntries } from "@/lib/changes/entries/carry-entries";
import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import type { NewEntry } from "@/lib/memory/index/add";
import { indexPathsOf } from "@/lib/memory/index/sub-index";
import { getNote } from "@/lib/memory/lookup";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { isTaken, takesEntries } from "./create-note";
import { type Renames, relink } from "./relink";
import { moveFile } from "./rename-note";
import { describeNotes, pathsByFolder, readAhead, type Selection } from "./selection";

/** Moves or copies notes to another folder, with their entries and dates. Never overwrites. */
export const moveNotes = (...move: Parameters<typeof moveNotesInSteps>) => atOnce(moveNotesInSteps(...move));

export function* moveNotesInSteps(
  plan: PlanBuilder,
  selection: Selection,
  to: Folder,
  { copy = false } = {},
): Steps<string> {
  const leaving = selection.filter(({ folderId }) => folderId !== to.id);
  if (!leaving.length) throw new UserError("bad-request", `Nothing to do: these notes are already in ${to.name}.`);

  const entries: NewEntry[] = [];
  yield* readAhead(plan, leaving);
  for (const [from, chosen] of pathsByFolder(plan, leaving)) {
    const paths = copy ? chosen.filter((path) => !textsIn(to).has(getNote(from, path).text)) : chosen;
    const renames = yield* freeNames(plan, to, paths);
    for (const path of paths) {
      const source = fileIn(from, getNote(from, path).path);
      const target = fileIn(to, renames.get(path)?.path ?? path);
      const follow = (text: string) => relink(text, from, path, renames);
      if (copy) {
        plan.copy(source, target);
        plan.edit(target, follow);
      } else moveFile(plan, source, target, follow);
      yield;
    }
    // Both warnings go by the links of the notes.
    yield* mapInSteps(copy ? [] : from.notes, linksOf);
    warnOfOwnLinks(plan, from, paths, to);
    if (!copy) warnOfLinksLeftBehind(plan, from, paths);
    yield;
    for (const entry of yield* carryEntries(plan, { from, to, paths, renames, copy })) entries.push(entry);
    yield;
  }
  if (takesEntries(to) && entries.length) yield* addEntriesInSteps(plan, to, entries);
  return `${copy ? "Copy" : "Move"} ${describeNotes(leaving.map(({ path }) => path))} to ${to.name}`;
}

/** A note that is there already is not copied again. */
const textsIn = memoize(({ notes }: Folder) => new Set(notes.flatMap(({ text, problem }) => (problem ? [] : text))));

/** New paths for the notes whose own are in use. */
function* freeNames(plan: PlanBuilder, to: Folder, paths: string[]): Steps<Renames> {
  const renames: Renames = new Map();
  const claimed = new Set(paths);
  for (const path of paths) {
    yield;
    if (!isTaken(plan, to, path)) continue;
    let free = path;
    for (let n = 2; claimed.has(free) || isTaken(plan, to, free); n++) free = path.replace(/(\.\w+)?$/, `-${n}$1`);
    claimed.add(free);
    renames.set(path, { path: free });
    plan.notice(`${to.name} already has ${path}, so this one arrives as ${free}.`);
  }
  return renames;
}

function warnOfLinksLeftBehind(plan: PlanBuilder, from: Folder, paths: string[]): void {
  const leaving = new Set<string | null>(paths);
  const linksToOne = (note: Note) => linksOf(note).some((link) => leaving.has(linkedPath(from, note.path, link)));
  const linking = new Set(from.notes.filter(linksToOne).map(({ path }) => path));
  for (const path of [...paths, ...indexPathsOf(from)]) linking.delete(path);
  if (linking.size) plan.notice(`Links in ${plural(linking.size, "note")} of ${from.name} will lead nowhere.`);
}

/** A link to a note that stays behind leads nowhere afterwards, or to another note of the same name. */
function warnOfOwnLinks(plan: PlanBuilder, from: Folder, paths: string[], to: Folder): void {
  const leaving = new Set([...paths, INDEX_NAME]);
  const linking = new Set<string>();
  const staying = new Set<string>();
  for (const path of paths) {
    for (const link of linksOf(getNote(from, path))) {
      const target = linkedPath(from, path, link);
      const isAbsolute = /^(?:[/~]|[a-z]:[\\/])/i.test(link.target);
      if (!target || leaving.has(target) || isAbsolute) continue;
      linking.add(path);
      staying.add(target);
    }
  }
  if (!linking.size) return;
  plan.notice(
    `In ${to.name}, links in ${describeNotes([...linking])} will no longer lead to ${describeNotes([...staying])} of ${from.name}.`,
  );
}
