import { type Change, isKnown, type Write } from "@/lib/changes/plan";
import { undoneIds } from "@/lib/changes/undo/undone";
import type { History } from "@/lib/disk/history/history";
import { sameBytes } from "@/lib/memory/text/text";
import type { BackupFile } from "./read-backup";

/** What history knows of one file. */
export interface Past {
  versions: Set<string>;
  /** Its latest removal, unless it came back since. */
  removal?: { atMs: number; by: Change["by"]; moved: boolean };
}

/** By real path. A change that was undone never happened, so a restore can be undone and made again. */
export function pastsOf(history: History): Map<string, Past> {
  const changes = history.list();
  const undone = undoneIds(changes);
  const undoIds = new Set(changes.flatMap(({ id, undoes }) => (undoes ? id : [])));
  const pasts = new Map<string, Past>();
  const pastOf = (file: string) => {
    const past = pasts.get(file) ?? { versions: new Set<string>() };
    pasts.set(file, past);
    return past;
  };
  for (const { id, at, by, files } of changes.toReversed()) {
    if (undone.has(id) || undoIds.has(id)) continue;
    for (const { file, before, after, movedTo } of files) {
      const past = pastOf(file);
      for (const state of [before, after]) if (isKnown(state)) past.versions.add(state.version);
      past.removal = after === null ? { atMs: Date.parse(at), by, moved: Boolean(movedTo) } : undefined;
      if (movedTo) for (const version of past.versions) pastOf(movedTo).versions.add(version);
    }
  }
  for (const [file, state] of history.seen.current()) if (state) pastOf(file).versions.add(state.version);
  return pasts;
}

export type LeftOutWhy = "older" | "deleted" | "purged";

/**
 * Why a backup's file would bring back something that was since changed or deleted here. `isWiped` says that its whole
 * folder is gone: unless the dashboard removed it, that is the loss that a backup is for.
 */
export function whyOld(past: Past | undefined, file: BackupFile, here: Write | null, isWiped: boolean) {
  const isKnownVersion = past?.versions.has(file.sha256) ?? false;
  if (here) return isKnownVersion && !sameBytes(here.bytes, file.bytes) ? "older" : null;
  if (!past?.removal || (isWiped && past.removal.by !== "dashboard")) return null;
  return isKnownVersion || file.mtimeMs <= past.removal.atMs ? "deleted" : null;
}
