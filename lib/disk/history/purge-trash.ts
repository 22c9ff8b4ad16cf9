import { type Change, type ChangedFile, isKnown } from "@/lib/changes/plan";
import { statOf } from "@/lib/disk/files/look";
import { forgetVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { versionsInUse } from "./retention";
import { listTrash, type TrashItem } from "./trash";

/**
 * The records of the discarded files' past, under every name that they had. `isDiscarded` answers for each item in
 * the trash. A path may have been another file's before or since, and that file's past is left alone.
 */
function pastOf(newestFirst: Change[], isDiscarded: Map<string, boolean>): Set<ChangedFile> {
  const past = new Set<ChangedFile>();
  /** Where the discarded files were just after the change in hand. */
  const paths = new Set<string>();
  /** Deleted versions that came back from the trash as one of them. */
  const restored = new Set<string>();
  for (const { id, files } of newestFirst) {
    const own = files.filter(({ file, before, after, movedTo }) => {
      if (movedTo) return paths.has(movedTo);
      const cameBack = !after && isKnown(before) && restored.has(file + before.version);
      return isDiscarded.get(id + file) ?? (cameBack || paths.has(file));
    });
    for (const { file } of files) paths.delete(file);
    const arrivals = new Set(files.map(({ movedTo }) => movedTo));
    for (const entry of own) {
      const { file, before, restores } = entry;
      past.add(entry);
      if (restores) restored.add(restores.file + restores.version);
      if (before || !(restores || arrivals.has(file))) paths.add(file);
    }
  }
  return past;
}

/** Forgets deleted files for good, with their earlier versions. Only ever on the user's say. It takes the lock. */
export function discardFromTrash({ history, lock, state }: Workspace, items: Pick<TrashItem, "changeId" | "file">[]) {
  const named = new Set(items.map(({ changeId, file }) => changeId + file));
  return lock.hold(() => {
    const trash = listTrash(history);
    const isDiscarded = new Map(trash.map(({ changeId, file }) => [changeId + file, named.has(changeId + file)]));
    const changes = history.list();
    const past = pastOf(changes, isDiscarded);
    const purged = (entry: ChangedFile): ChangedFile =>
      past.has(entry) ? { ...entry, before: entry.before && "purged", after: entry.after && "purged" } : entry;
    for (const change of changes) {
      if (change.files.some((entry) => past.has(entry))) history.save({ ...change, files: change.files.map(purged) });
    }
    const inUse = versionsInUse(history);
    const versions = [...past].flatMap(({ before, after }) => [before, after].filter(isKnown));
    const removed = new Set(versions.map(({ version }) => version).filter((version) => !inUse.has(version)));
    for (const version of removed) history.blobs.remove(version);

    const names = new Set([...past].map(({ file }) => file));
    const isGone = (file: string) => names.has(file) && !statOf(file);
    forgetVerdicts(
      state,
      ({ version, quotes }, file) => removed.has(version) || isGone(file) || quotes.some((quote) => isGone(quote.file)),
    );
  });
}

/** `upTo` dates the newest deletion that the user saw: one that came since is not theirs to lose, whatever its date. */
export function emptyTrash(workspace: Workspace, upTo: string) {
  const trash = listTrash(workspace.history);
  const newestSeen = trash.findIndex(({ at }) => at === upTo);
  if (newestSeen < 0) throw new UserError("conflict", "The trash has changed meanwhile. Nothing was deleted.");
  return discardFromTrash(workspace, trash.slice(newestSeen));
}
