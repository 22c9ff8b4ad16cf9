import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Change } from "@/lib/changes/plan";
import { lstatOf } from "@/lib/disk/files/look";
import { readContent } from "@/lib/disk/files/read-file";
import type { GitChange } from "@/lib/disk/git/checkout-moves";
import { inTurns } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import { linkedFilesOf } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { mapInSteps } from "@/lib/memory/util/steps";
import { settledCheckouts, withCheckouts } from "./checkouts";
import { recordSightings, type Sighting } from "./outside-records";
import { firstLook, isCreated, isWithinReach, newPlace, PLACES, type Places, viewOf } from "./places";
import type { SeenState } from "./seen";

const BASELINE_SLICE = 100;
const FEW_FOLDERS = 10;

/** The model as it was at the last look that left nothing open. */
const lastCompared = new WeakMap<Workspace, Model>();
const looked = new WeakSet<Workspace>();

/** Until then, "nothing is new" is not known. */
export const hasLooked = (workspace: Workspace) => looked.has(workspace);

/**
 * Records what others changed since the last look, and resolves with the new records. Files that have only now come
 * into view, as on a first run, are stored quietly, and so are those whose copy was lost. It takes the lock.
 */
export async function recordOutsideChanges(workspace: Workspace): Promise<Change[]> {
  const { history, state, lock } = workspace;
  const startedAt = Date.now();
  await workspace.recover();
  const roots = await settledCheckouts(workspace);
  const { changes, unstored, newAnchors, settled } = await lock.hold(() =>
    withCheckouts(workspace, roots, (checkouts) => inTurns(compare(workspace, checkouts))),
  );
  looked.add(workspace);

  // The lock is let go between slices, so that a save need not wait for thousands of copies.
  for (let from = 0; from < unstored.length; from += BASELINE_SLICE) {
    await lock.hold(() => {
      const seen = history.seen.current();
      const keep = history.keeper({ flush: false });
      // One that has changed meanwhile is left for the next look to record.
      const sightings = unstored
        .slice(from, from + BASELINE_SLICE)
        .flatMap(look)
        .filter(({ file, now }) => !seen.has(file) || (now && seen.get(file)?.version === now.version));
      history.seen.set(sightings.map(({ file, now }) => [file, now && keep(now)]));
    });
    await yieldToOthers();
  }
  if (newAnchors.length) {
    // A clock that was set back must not move the start of history.
    const began = firstLook(state.read(PLACES));
    const since = Number.isFinite(began) ? Math.max(began, startedAt) : startedAt;
    const added = Object.fromEntries(newAnchors.map(([path, anchor]) => [path, newPlace(path, anchor, since)]));
    await lock.hold(() => state.update(PLACES, (places) => ({ ...added, ...places })));
  }
  if (settled) lastCompared.set(workspace, settled);
  return changes;
}

/** The model only names the suspects. It may be behind another process's write, so the disk has the last word. */
function* compare(workspace: Workspace, checkouts: GitChange[]) {
  const { model, history, state } = workspace;
  const seen = history.seen.current();
  const places = state.read(PLACES);
  const isIntact = seen.size > 0 && history.blobs.isShelfThere();
  const only = isIntact ? changedFolders(lastCompared.get(workspace), model, places) : null;
  const { files, anchors } = viewOf(model, only);
  const isLookedFor = (file: string) => !only || only.some(({ path }) => file.startsWith(path));
  const unsettled = new Set(history.pending().flatMap((change) => change.files.map(({ file }) => file)));
  const suspects: string[] = [];
  const unseen: string[] = [];
  const copyLost: string[] = [];

  for (const [file, inView] of files) {
    yield;
    const last = seen.get(file);
    const { version, size, mtimeMs, problem } = inView.source;
    if (!last && problem) continue;
    if (last?.version === version && !last.purged && !history.blobs.hasWhole(version, size)) copyLost.push(file);
    if (last === undefined && !isCreated(places, inView)) unseen.push(file);
    else if (last?.version !== version || Math.abs(last.mtimeMs - mtimeMs) >= 1) suspects.push(file);
  }
  for (const [file, last] of seen) {
    if (!last || !isLookedFor(file) || files.has(file)) continue;
    if (!lstatOf(file)) suspects.push(file);
    yield;
  }

  const lookAt = (file: string) =>
    unsettled.has(file) ? [] : look(file).filter(({ now }) => now || isWithinReach(places, file));
  const sightings = (yield* mapInSteps(suspects, lookAt)).flat();
  const touched = sightings.flatMap(({ file, now }): [string, SeenState][] => {
    const last = seen.get(file);
    return now && last?.version === now.version ? [[file, { ...last, mtimeMs: now.mtimeMs, mode: now.mode }]] : [];
  });
  // What was deleted in one place and has come into view in another was moved.
  const gone = new Set(sightings.flatMap(({ file, now }) => (now ? [] : (seen.get(file)?.version ?? []))));
  const arrived = unseen.filter((file) => gone.has(files.get(file)?.source.version ?? ""));
  const arrivals = (yield* mapInSteps(arrived, look)).flat();
  history.seen.set(touched);
  return {
    changes: yield* recordSightings(history, [...sightings, ...arrivals], checkouts),
    unstored: [...unseen, ...copyLost].filter((file) => !unsettled.has(file)),
    newAnchors: [...anchors].filter(([path]) => !places[path]),
    settled: unsettled.size ? null : model,
  };
}

/** The folders that differ between two models. Null when more may have changed than the files inside a few of them. */
function changedFolders(then: Model | undefined, now: Model, places: Places): Folder[] | null {
  if (then?.projects !== now.projects || then.configDirs !== now.configDirs) return null;
  const before = new Set(then.folders);
  const after = new Set(now.folders);
  const changed = now.folders.filter((it) => !before.has(it));
  const replaced = then.folders.filter((it) => !after.has(it));
  const isPlain = (folder: Folder) => places[folder.path] && !linkedFilesOf(folder).length;
  const areSameFolders = changed.length === replaced.length && changed.every(({ id }, i) => id === replaced[i]?.id);
  return areSameFolders && changed.length <= FEW_FOLDERS && [...changed, ...replaced].every(isPlain) ? changed : null;
}

/** Nothing for a file that cannot be read: that is neither a change nor a deletion. */
function look(file: string): Sighting[] {
  try {
    return [{ file, now: readContent(file) }];
  } catch {
    return [];
  }
}
