import { Watcher } from "@/lib/disk/watcher";
import { searchablesIn } from "@/lib/memory/searchable";
import type { Dashboard } from "@/lib/server/dashboard";
import { inSlices } from "@/lib/server/in-slices";

export async function start({ workspace, signals, warn }: Dashboard): Promise<void> {
  const watcher = new Watcher(workspace, {
    onPolling: () =>
      warn("The system's limit on file watches is reached, so changes on disk now show after a few seconds."),
    onTranscript: (dir) => signals.emit("transcript", dir),
  });
  signals.once("stop", () => watcher.close());
  // What the first search would otherwise have to do.
  await inSlices(workspace.model.folders, (folder) => searchablesIn(folder).map(({ foldedLines }) => foldedLines));
}
