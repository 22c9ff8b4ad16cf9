import { basename, dirname } from "node:path";
import { type Change, type ChangedFile, type FileContent, isKnown, type RecordedState } from "@/lib/changes/plan";
import { statOf } from "@/lib/disk/files/look";
import type { GitChange } from "@/lib/disk/git/checkout-moves";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { mapInSteps, type Steps } from "@/lib/memory/util/steps";
import type { History } from "./history";
import type { SeenState } from "./seen";
import type { Stamp, Stamper } from "./stamp";

/** This many deletions in one folder at once are one record. */
const MASS_DELETION = 3;
/** Beyond this many writes at once, a tool did it, and each folder gets one record. */
const MASS_WRITE = 200;
const JUST_NOW_MS = 10_000;

export interface Sighting {
  file: string;
  /** Null for a file that is gone. */
  now: FileContent | null;
}

/** Records how these files differ from when they were last seen, as someone else's doing. Call it under the lock. */
export function* recordSightings(
  history: History,
  sightings: Sighting[],
  checkouts: GitChange[] = [],
): Steps<Change[]> {
  const seen = history.seen.current();
  const changed = sightings.filter(({ file, now }) => seen.get(file)?.version !== now?.version);
  if (!changed.length) return [];
  const keep = history.keeper({ flush: changed.length <= MASS_WRITE });
  const stored = (state: SeenState = null) =>
    !state || history.blobs.has(state.version) ? state : state.purged ? "purged" : "unknown";
  const states = yield* mapInSteps(changed, ({ file, now }): [string, SeenState] => [file, now && keep(now)]);
  const files = yield* mapInSteps(
    states,
    ([file, state]): ChangedFile => ({ file, before: stored(seen.get(file)), after: stored(state) }),
  );
  const stamper = history.stamper();
  const { byGit, byOthers } = sortOutGit(history, files, checkouts);
  const changes = [
    ...byGit.map((record): Change => ({ ...stamper.now(), by: "outside", checkout: true, ...record })),
    ...groupFiles(byOthers).map(
      (group): Change => ({ ...stampFor(stamper, group), by: "outside", summary: summaryOf(group), files: group }),
    ),
  ];
  yield* mapInSteps(changes, history.save);
  history.seen.set(states);
  return changes;
}

/** Before our own write: someone else's that nobody has recorded yet gets its place in history first. */
export function recordUnseenVersions(history: History, sightings: Sighting[]): Steps<Change[]> {
  const seen = history.seen.current();
  return recordSightings(
    history,
    sightings.filter(({ file }) => seen.has(file)),
  );
}

/** All that git did to one checkout is one record. A version that history does not have is never put down to git. */
function sortOutGit(history: History, files: ChangedFile[], checkouts: GitChange[]) {
  const bytesOf = (state: RecordedState) =>
    state && ((isKnown(state) && history.blobs.find(state.version)) || undefined);
  const byGit = checkouts.flatMap((checkout) => {
    const own = files.filter((entry) => {
      if (!checkout.files.has(entry.file)) return false;
      const before = bytesOf(entry.before);
      const after = bytesOf(entry.after);
      return before !== undefined && after !== undefined && checkout.explains(entry.file, before, after);
    });
    return own.length ? { summary: `${checkout.summary} (${plural(own.length, "file")})`, files: own } : [];
  });
  const taken = new Set(byGit.flatMap((record) => record.files));
  return { byGit, byOthers: files.filter((entry) => !taken.has(entry)) };
}

const byFolder = (files: ChangedFile[]) => [...groupBy(files, ({ file }) => dirname(file)).values()];

/** One file a record, so that a transcript can claim it, except for moves and mass changes. */
function groupFiles(files: ChangedFile[]): ChangedFile[][] {
  const arrivals = new Map<string, ChangedFile>();
  for (const entry of files) if (!entry.before && isKnown(entry.after)) arrivals.set(entry.after.version, entry);
  const moved = new Set<ChangedFile>();
  for (const entry of files) {
    const version = !entry.after && isKnown(entry.before) ? entry.before.version : "";
    const arrival = arrivals.get(version);
    if (!arrival) continue;
    arrivals.delete(version);
    entry.movedTo = arrival.file;
    moved.add(arrival).add(entry);
  }
  const rest = files.filter((entry) => !moved.has(entry));
  const writes = rest.filter(({ after }) => after);
  const apart = (group: ChangedFile[]) => group.map((entry) => [entry]);
  return [
    ...(moved.size ? [[...moved]] : []),
    ...(writes.length > MASS_WRITE ? byFolder(writes) : apart(writes)),
    ...byFolder(rest.filter(({ after }) => !after)).flatMap((all) => (all.length < MASS_DELETION ? apart(all) : [all])),
  ];
}

/** A write found later is dated by the file's change time, which no tool can set back. A deletion leaves no date. */
function stampFor(stamper: Stamper, [first, ...others]: ChangedFile[]): Stamp {
  const changedMs = first?.after && !others.length ? statOf(first.file)?.ctimeMs : undefined;
  const isLate = first && changedMs && changedMs < Date.now() - JUST_NOW_MS;
  return isLate ? stamper.past(first.file, changedMs) : stamper.now();
}

export function summaryOf(group: ChangedFile[]): string {
  const moves = group.filter(({ movedTo }) => movedTo);
  const named = moves.length ? moves : group;
  const what = named.length === 1 ? basename(named[0]?.file ?? "") : plural(named.length, "file");
  if (moves.length) return `Move ${what}`;
  if (group.every(({ after }) => !after)) return `Delete ${what}`;
  return `${group.every(({ before }) => !before) ? "Create" : "Edit"} ${what}`;
}
