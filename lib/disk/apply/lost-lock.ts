import { type Change, type FileContent, sequenceOf } from "@/lib/changes/plan";
import type { History } from "@/lib/disk/history/history";
import { rollBack } from "./settle";

/**
 * Whoever took the lock has settled our change as if we had crashed, and we may have made one more step since.
 * Call it with the lock regained and the files' old contents. Returns what to tell the user.
 */
export function settleAfterLostLock(history: History, change: Change, oldContents: FileContent[]): string {
  const files = new Set(change.files.map(({ file }) => file));
  const overtaking = history
    .list()
    .filter((other) => other.by === "dashboard" && !other.interrupted && sequenceOf(other) >= sequenceOf(change))
    .find((other) => other.files.some(({ file }) => files.has(file)));
  if (overtaking) return `Another memory-dashboard went on with these files: see “${overtaking.summary}” in history.`;

  for (const { version, bytes } of oldContents) history.blobs.put(version, bytes);
  const recorded = history.list().find(({ id }) => id === change.id);
  const unfinished = { ...change, interrupted: recorded?.interrupted };
  history.begin(unfinished);
  rollBack(history, unfinished);
  return "The change was rolled back. Try again.";
}
