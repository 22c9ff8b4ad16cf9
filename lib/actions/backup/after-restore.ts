import { dirname } from "node:path";
import type { Backup } from "@/lib/disk/backup/read-backup";
import { REMEMBERED_PATHS } from "@/lib/disk/discovery/find-projects";
import { markRestored } from "@/lib/disk/lost/restored";
import { mergeReviewMarks } from "@/lib/disk/state/review-marks";
import type { Workspace } from "@/lib/disk/workspace";
import { isInside } from "@/lib/memory/paths";
import type { RestoredFolder } from "./restore-report";

/** What a restore adds to our own state. Returns how many review marks it took. */
export function afterRestore({ state, env }: Workspace, backup: Backup, folders: RestoredFolder[]): number {
  // A slug cannot be read back, so a project that is not cloned yet would get a guessed name. Only a path in the
  // home is taken on the manifest's word: one that is remembered gets looked at.
  const waiting = folders.flatMap(({ kind, to, mapped, remark }) =>
    kind === "project" && to && remark && isInside(env.home, mapped) ? [[dirname(to), mapped]] : [],
  );
  if (waiting.length) state.update(REMEMBERED_PATHS, (paths) => ({ ...paths, ...Object.fromEntries(waiting) }));
  markRestored(
    state,
    folders.flatMap(({ kind, to, remark }) => (to && (remark || kind.endsWith("agent")) ? to : [])),
  );
  return mergeReviewMarks(state, backup.reviewMarks);
}
