import { dirname } from "node:path";
import { type Change, isKnown } from "@/lib/changes/plan";
import { selfAndParents, statOf } from "@/lib/disk/files/look";
import { inSlices } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import type { History } from "./history";
import { PLACES, type Places } from "./places";
import { listTrash } from "./trash";

/** History keeps what fits both limits, shared fairly among folders, and every deletion that is still in the trash. */
export const RETENTION = { changes: 5000, bytes: 256 * 1024 * 1024 };

/** A version that nothing names is left this long, in case a record of it is on its way. */
const GRACE_MS = 10 * 60_000;

const versionsIn = ({ files }: Change) =>
  files.flatMap(({ before, after }) => [before, after].filter(isKnown).map(({ version }) => version));

export function versionsInUse(history: History): Set<string> {
  const live = [...history.seen.current().values()].flatMap((state) => state?.version ?? []);
  return new Set([...live, ...[...history.list(), ...history.pending()].flatMap(versionsIn)]);
}

/** Gives what each change adds to those that it was given before. */
type Meter = (change: Change) => number;

/**
 * The changes that do not fit under `limit`. Each stands as deep as its own folder's newer changes have cost, and the
 * deepest go first: so the folder that takes the most room pays, with its oldest.
 */
function excessOf(changes: Change[], foldersOf: (change: Change) => string[], newMeter: () => Meter, limit: number) {
  const folders = new Map<string, { meter: Meter; used: number }>();
  const ranked = changes.map((change) => {
    let depth = Number.POSITIVE_INFINITY;
    for (const path of foldersOf(change)) {
      const folder = folders.get(path) ?? { meter: newMeter(), used: 0 };
      folders.set(path, folder);
      folder.used += folder.meter(change);
      depth = Math.min(depth, folder.used);
    }
    // The newest change stays whatever its size: it may be about to be undone.
    return { change, depth: change === changes[0] ? -1 : depth };
  });
  const meter = newMeter();
  let used = 0;
  const excess = ranked
    .sort((a, b) => a.depth - b.depth)
    .filter(({ change, depth }) => {
      used += meter(change);
      return depth >= 0 && used > limit;
    });
  return new Set(excess.map(({ change }) => change));
}

/** Newest first. */
function pastLimits(history: History, places: Places, sizes: Map<string, number>, limits: typeof RETENTION): Change[] {
  const byteMeter = (): Meter => {
    const counted = new Set<string>();
    return (change) => {
      let bytes = 0;
      for (const version of versionsIn(change)) {
        if (!counted.has(version)) bytes += sizes.get(version) ?? 0;
        counted.add(version);
      }
      return bytes;
    };
  };
  const foldersOf = ({ files }: Change) => {
    const dirs = [...new Set(files.map(({ file }) => dirname(file)))];
    return [...new Set(dirs.map((dir) => selfAndParents(dir).find((path) => places[path]) ?? dir))];
  };
  const changes = history.list();
  const tooMany = excessOf(changes, foldersOf, () => () => 1, limits.changes);
  const rest = changes.filter((change) => !tooMany.has(change));
  const tooLarge = excessOf(rest, foldersOf, byteMeter, limits.bytes);
  return changes.filter((change) => tooMany.has(change) || tooLarge.has(change));
}

/** Drops the changes that are past the limits, then the versions that nothing names. It takes the lock. */
export function applyRetention({ history, lock, state }: Workspace, limits = RETENTION): Promise<void> {
  return lock.hold(async () => {
    history.sweep();
    const sizes = new Map<string, number>();
    await inSlices(new Set(history.list().flatMap(versionsIn)), (version) =>
      sizes.set(version, history.blobs.sizeOf(version)),
    );
    const excess = pastLimits(history, state.read(PLACES), sizes, limits);
    const inTrash = new Set(excess.length ? listTrash(history).map(({ changeId }) => changeId) : []);
    const dropped = excess.filter(({ id, interrupted }) => !inTrash.has(id) && !interrupted);
    await inSlices(dropped.toReversed(), (change) => {
      lock.confirm();
      history.remove(change);
    });

    const inUse = versionsInUse(history);
    const released = new Set(dropped.flatMap(versionsIn));
    await inSlices(history.blobs.list(), ({ name, path }) => {
      if (inUse.has(name)) return;
      if (!released.has(name) && Date.now() - (statOf(path)?.mtimeMs ?? 0) <= GRACE_MS) return;
      lock.confirm();
      history.blobs.remove(name);
    });
  });
}
