import { inSlices } from "@/lib/disk/in-slices";
import { describeSilence, onSilenceChange, silentMounts } from "@/lib/disk/system/mounts";
import { Watcher } from "@/lib/disk/watch/watcher";
import type { Model } from "@/lib/memory/model";
import { searchableNote, searchablesIn } from "@/lib/memory/search/searchable";
import type { Dashboard } from "@/lib/server/dashboard";
import { followCommits } from "./follow-commits";

export async function start(dashboard: Dashboard): Promise<void> {
  const { workspace, signals, warn } = dashboard;
  followMounts(dashboard);
  followCommits(dashboard);
  const watcher = new Watcher(workspace, {
    onPolling: () =>
      warn("The system's limit on file watches is reached, so changes on disk now show after a few seconds."),
    onTranscript: (dir) => signals.emit("transcript", dir),
  });
  signals.once("stop", () => watcher.close());
  // What the first search would otherwise have to do.
  await inSlices(searchablesAhead(workspace.model), ({ foldedLines }) => foldedLines);
}

/** One at a time, since one folder may hold thousands. */
function* searchablesAhead({ folders }: Model) {
  for (const folder of folders) {
    for (const note of folder.notes) yield searchableNote(note, folder.id);
    yield* searchablesIn(folder);
  }
}

/** Says which mounts are not answering, and looks at everything again when that changes. */
function followMounts({ workspace, warn, withdraw }: Dashboard): void {
  let shown: string[] = [];
  const show = () => {
    for (const message of shown) withdraw(message);
    shown = silentMounts().map(describeSilence);
    for (const message of shown) warn(message);
  };
  show();
  onSilenceChange(() => {
    workspace.rescan();
    show();
  });
}
