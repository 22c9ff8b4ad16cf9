import { type Change, isKnown } from "@/lib/changes/plan";
import { statOf } from "@/lib/disk/look";
import type { Workspace } from "@/lib/disk/workspace";
import type { History } from "./history";
import { listTrash } from "./trash";

/** History keeps the newest changes that fit both limits, and every deletion that is still in the trash. */
export const RETENTION = { changes: 5000, bytes: 256 * 1024 * 1024 };

/** A version that nothing names is left this long, in case a record of it is on its way. */
const GRACE_MS = 10 * 60_000;

const versionsIn = ({ files }: Change) =>
  files.flatMap(({ before, after }) => [before, after].filter(isKnown).map(({ version }) => version));

export function versionsInUse(history: History): Set<string> {
  const live = [...history.seen.current().values()].flatMap((state) => state?.version ?? []);
  return new Set([...live, ...[...history.list(), ...history.pending()].flatMap(versionsIn)]);
}

/** Drops the changes that are past the limits, then the versions that nothing names. It takes the lock. */
export function applyRetention({ history, lock }: Workspace, limits = RETENTION): Promise<void> {
  return lock.hold(() => {
    history.sweep();
    const changes = history.list();
    const counted = new Set<string>();
    let bytes = 0;
    const cut = changes.findIndex((change, position) => {
      for (const version of versionsIn(change)) {
        if (!counted.has(version)) bytes += history.blobs.sizeOf(version);
        counted.add(version);
      }
      // The newest change stays whatever its size: it may be about to be undone.
      return position >= limits.changes || (position > 0 && bytes > limits.bytes);
    });
    const inTrash = new Set(cut < 0 ? [] : listTrash(history).map(({ changeId }) => changeId));
    const dropped = cut < 0 ? [] : changes.slice(cut).filter(({ id, interrupted }) => !inTrash.has(id) && !interrupted);
    for (const change of dropped.toReversed()) history.remove(change);

    const [inUse, released] = [versionsInUse(history), new Set(dropped.flatMap(versionsIn))];
    for (const { name, path } of history.blobs.list()) {
      if (inUse.has(name)) continue;
      if (released.has(name) || Date.now() - (statOf(path)?.mtimeMs ?? 0) > GRACE_MS) history.blobs.remove(name);
    }
  });
}
