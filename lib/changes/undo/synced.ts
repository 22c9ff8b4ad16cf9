import { basename, dirname } from "node:path";
import type { Change } from "@/lib/changes/plan";

/** Records of every release are worded so, and that is how a sync is known in history. */
export const syncSummary = (projects: string) => `Keep the memory of ${projects} in a synced folder`;

const isSync = ({ summary }: Change) => /^Keep the memory of .* in a synced folder$/s.test(summary);

/** Another machine may live on what a sync put in the synced folder, so undoing it leaves that there. */
export function withoutSyncedFiles(change: Change): { change: Change; notices: string[] } {
  if (!isSync(change)) return { change, notices: [] };
  const synced = change.files.filter(({ file, after }) => after && basename(file) !== "settings.local.json");
  const [top] = synced.map(({ file }) => dirname(file)).sort((a, b) => a.length - b.length);
  const left = new Set(synced);
  return {
    change: { ...change, files: change.files.filter((file) => !left.has(file)) },
    notices: top
      ? [
          `The synced copy, as in ${top}, stays: removing it would empty every other machine too.`,
          "What was written since the sync is only in that copy. To take it along, reconnect the copy in Lost and found.",
        ]
      : [],
  };
}
