import { unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { type Change, isKnown, linksIn, type RecordedState } from "@/lib/changes/plan";
import { lstatOf } from "@/lib/disk/files/look";
import type { History } from "@/lib/disk/history/history";
import { flushDir } from "@/lib/disk/state/write-durably";
import { isBehindLink, readBeside, treeOf } from "./folder-links";
import { commit, ensureDirs, removeEmptyDirs, stage, temporaryFor } from "./place-file";

const known = (state: RecordedState) => (isKnown(state) ? state : null);
const versionOf = (state: RecordedState) => known(state)?.version ?? null;

/** Makes a change whose files are all in place a part of history. */
export function finish(history: History, change: Change): void {
  const named = [...change.files.map(({ file }) => file), ...(change.createdDirs ?? [])];
  for (const dir of new Set(named.map(dirname))) flushDir(dir);
  history.seen.set(change.files.map(({ file, after }) => [file, known(after)]));
  history.save(change);
  history.end(change);
}

/** Where each file of an unfinished change stands. One that is neither before nor after is someone else's now. */
function survey(change: Change) {
  const links = linksIn(change);
  const named = new Set(change.files.map(({ file }) => file));
  const entries = change.files.map((entry, position) => ({
    ...entry,
    temporary: temporaryFor(change.id, position, entry.file),
  }));
  for (const { temporary } of entries) if (lstatOf(temporary)) unlinkSync(temporary);
  return entries.map((entry) => {
    let side: "before" | "after" | "other" = "other";
    try {
      const now = readBeside(links, entry.file);
      const [isBefore, isAfter] = [entry.before, entry.after].map(
        (state) => versionOf(state) === (now?.version ?? null),
      );
      const hasNewTime = Math.abs((now?.mtimeMs ?? 0) - (known(entry.after)?.mtimeMs ?? 0)) < 1;
      if (isAfter && (!isBefore || hasNewTime)) side = "after";
      else if (isBefore) side = "before";
      // The link cannot come back over a folder that someone has written to since.
      if (known(entry.before)?.link && treeOf(entry.file).files.some((file) => !named.has(file))) side = "other";
    } catch {
      // Unreadable now, so certainly not as we left it.
    }
    return { ...entry, side };
  });
}

/** Puts back the files that the change had already replaced, and no others. */
export function rollBack(history: History, change: Change): void {
  const restored = survey(change).filter(({ side }) => side !== "other");
  for (const { file, before, after, temporary, side } of restored.toReversed()) {
    if (side !== "after") continue;
    const old = known(before);
    if (old) stage(temporary, file, old, history.blobs.get(old.version));
    commit(old && temporary, file, versionOf(after));
    flushDir(dirname(file));
  }
  const links = linksIn(change);
  removeEmptyDirs((change.createdDirs ?? []).filter((dir) => !isBehindLink(links, dir)));
  ensureDirs((change.formerDirs ?? []).filter(({ path }) => !isBehindLink(links, path)));
  // A failure while finishing leaves the change half recorded.
  const seen = history.seen.current();
  const noted = restored.filter(
    ({ file, after }) => seen.has(file) && (seen.get(file)?.version ?? null) === versionOf(after),
  );
  history.seen.set(noted.map(({ file, before }) => [file, known(before)]));
  if (!change.interrupted) history.remove(change);
  history.end(change);
  history.purgeSecretsOf(change);
}

/** Finishes or rolls back what a crash left half done. Returns what to tell the user. Call it under the lock. */
export function recover(history: History): string[] {
  return history.pending().map((change) => {
    history.sweep();
    const files = survey(change);
    const others = files.filter(({ side }) => side === "other").map(({ file }) => file);
    const isDone = files.some(({ side }) => side === "after") && files.every(({ side }) => side !== "before");
    const outcome = `"${change.summary}" was interrupted and has been ${isDone ? "finished" : "rolled back"}.`;
    const kept = ` ${others.join(", ")} changed in the meantime and was left as it is; history has the other versions.`;
    const settled = others.length ? { ...change, interrupted: outcome + kept } : change;

    if (isDone) {
      finish(history, settled);
      history.purgeSecretsOf(settled);
    } else {
      if (others.length) history.save({ ...settled, files: change.files.filter(({ file }) => others.includes(file)) });
      rollBack(history, settled);
    }
    return settled.interrupted ?? outcome;
  });
}
