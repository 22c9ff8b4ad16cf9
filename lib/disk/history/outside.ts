import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Change } from "@/lib/changes/plan";
import { lstatOf } from "@/lib/disk/look";
import { readContent } from "@/lib/disk/read-file";
import type { Workspace } from "@/lib/disk/workspace";
import { recordSightings, type Sighting } from "./outside-records";
import { isCreated, isWithinReach, newPlace, PLACES, viewOf } from "./places";
import type { SeenState } from "./seen";

const BASELINE_SLICE = 100;

/**
 * Records what others changed since the last look, and resolves with the new records. Files that have only now come
 * into view, as on a first run, are stored quietly. It takes the lock.
 */
export async function recordOutsideChanges(workspace: Workspace): Promise<Change[]> {
  const { history, state, lock } = workspace;
  const startedAt = Date.now();
  await workspace.recover();
  const { changes, unseen, newAnchors } = await lock.hold(() => compare(workspace));

  // The lock is let go between slices, so that a save need not wait for thousands of copies.
  for (let from = 0; from < unseen.length; from += BASELINE_SLICE) {
    await lock.hold(() => {
      const [seen, keep] = [history.seen.current(), history.keeper({ flush: false })];
      const slice = unseen.slice(from, from + BASELINE_SLICE).filter((file) => !seen.has(file));
      history.seen.set(slice.flatMap(look).map(({ file, now }) => [file, now && keep(now)]));
    });
    await yieldToOthers();
  }
  if (newAnchors.length) {
    const added = Object.fromEntries(newAnchors.map(([path, anchor]) => [path, newPlace(path, anchor, startedAt)]));
    await lock.hold(() => state.update(PLACES, (places) => ({ ...added, ...places })));
  }
  return changes;
}

/** The model only names the suspects. It may be behind another process's write, so the disk has the last word. */
function compare({ model, history, state }: Workspace) {
  const { files, anchors } = viewOf(model);
  const [seen, places] = [history.seen.current(), state.read(PLACES)];
  const unsettled = new Set(history.pending().flatMap((change) => change.files.map(({ file }) => file)));
  const [suspects, unseen]: [string[], string[]] = [[], []];

  for (const [file, inView] of files) {
    const [last, { version, mtimeMs, problem }] = [seen.get(file), inView.source];
    if (!last && problem) continue;
    if (last === undefined && !isCreated(places, inView)) unseen.push(file);
    else if (last?.version !== version || Math.abs(last.mtimeMs - mtimeMs) >= 1) suspects.push(file);
  }
  for (const [file, last] of seen) if (last && !files.has(file) && !lstatOf(file)) suspects.push(file);

  const sightings = suspects
    .filter((file) => !unsettled.has(file))
    .flatMap(look)
    .filter(({ file, now }) => now || isWithinReach(places, file));
  const touched = sightings.flatMap(({ file, now }): [string, SeenState][] => {
    const last = seen.get(file);
    return now && last?.version === now.version ? [[file, { ...last, mtimeMs: now.mtimeMs, mode: now.mode }]] : [];
  });
  // What was deleted in one place and has come into view in another was moved.
  const gone = new Set(sightings.flatMap(({ file, now }) => (now ? [] : (seen.get(file)?.version ?? []))));
  const arrivals = unseen.filter((file) => gone.has(files.get(file)?.source.version ?? "")).flatMap(look);
  history.seen.set(touched);
  return {
    changes: recordSightings(history, [...sightings, ...arrivals]),
    unseen: unseen.filter((file) => !unsettled.has(file)),
    newAnchors: [...anchors].filter(([path]) => !places[path]),
  };
}

/** Nothing for a file that cannot be read: that is neither a change nor a deletion. */
function look(file: string): Sighting[] {
  try {
    return [{ file, now: readContent(file) }];
  } catch {
    return [];
  }
}
