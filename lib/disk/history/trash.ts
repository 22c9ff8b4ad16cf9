import { type Change, isKnown, type KnownState } from "@/lib/changes/plan";
import { lstatOf } from "@/lib/disk/files/look";
import type { History } from "./history";

/** A deleted note, index or instruction file whose last version history still has. */
export interface TrashItem {
  /** With `file`, what names the item. */
  changeId: string;
  /** The real path that it had. */
  file: string;
  /** When it was deleted or found missing; for one that only a transcript shows, when Claude last wrote it. */
  at: string;
  by: Change["by"];
  state: KnownState;
  /** It was gone before we first looked. */
  onlyInTranscript: boolean;
}

/** Newest first. The trash is no place of its own: it is the deletions in history that nothing has taken back. */
export function listTrash(history: History): TrashItem[] {
  const seen = history.seen.current();
  const items: TrashItem[] = [];
  /** Each file's versions that are listed already, or that a later change brought back. */
  const covered = new Set<string>();
  /** Files whose last known version has been passed. */
  const settled = new Set<string>();
  let live: Set<string | undefined> | undefined;

  for (const { id: changeId, at, by, files, interrupted, rearranges, checkout } of history.list()) {
    if (interrupted) continue;
    for (const { file, before, after, movedTo, restores } of files) {
      const add = (state: KnownState, onlyInTranscript: boolean) => {
        if (!covered.has(file + state.version)) items.push({ changeId, file, at, by, state, onlyInTranscript });
        covered.add(file + state.version);
      };
      if (!after && !movedTo && isKnown(before)) {
        if (!rearranges && !checkout && seen.get(file)?.version !== before.version) add(before, false);
      } else if (by === "claude" && isKnown(after) && !settled.has(file) && !seen.get(file) && !lstatOf(file)) {
        live ??= new Set([...seen.values()].map((state) => state?.version));
        if (!live.has(after.version)) add(after, true);
      }
      if (after !== "unknown") settled.add(file);
      if (isKnown(after)) covered.add(file + after.version);
      if (restores) covered.add(restores.file + restores.version);
    }
  }
  return items.filter(({ state }) => history.blobs.has(state.version));
}

/** What the item said, with LF endings. */
export const trashedText = (history: History, { state }: TrashItem) => history.blobs.text(state.version) ?? "";
