import { randomBytes } from "node:crypto";
import { type Change, sequenceOf } from "@/lib/changes/plan";
import { memoize } from "@/lib/memory/util/memoize";

export type Stamp = Pick<Change, "id" | "at" | "sequence">;

/** A burst of records runs a little ahead of the clock, as no two share a millisecond. */
const BURST_MS = 5000;

const newestByFile = memoize((changes: Change[]) => {
  const newest = new Map<string, number>();
  for (const change of changes.toReversed()) for (const { file } of change.files) newest.set(file, sequenceOf(change));
  return newest;
});

/** Gives new records their id, time and place in the order. It is good for one hold of the lock. */
export class Stamper {
  private last: number;

  /** `changes` is history, newest first. Nothing that is found from now on comes before `firstLook`. */
  constructor(
    private readonly changes: Change[],
    private readonly firstLook: number,
  ) {
    this.last = Math.max(firstLook, changes[0] ? sequenceOf(changes[0]) : 0);
  }

  /** For a change made now: after every other, whatever the clock says. */
  now(): Stamp {
    this.last = Math.max(Date.now(), this.last + 1);
    return stamp(this.isClockBehind() ? Date.now() : this.last, this.last);
  }

  /** For a write to `file` that was found late: at its own time, but never before an earlier change of that file. */
  past(file: string, time: number): Stamp {
    if (this.isClockBehind()) return stamp(time, ++this.last);
    const previous = Math.max(this.firstLook, newestByFile(this.changes).get(file) ?? 0);
    return stamp(time, Math.max(Math.floor(time), previous + 1));
  }

  private isClockBehind = () => this.last > Date.now() + BURST_MS;
}

function stamp(time: number, sequence: number): Stamp {
  const id = randomBytes(6).toString("hex");
  const at = new Date(time).toISOString();
  return sequence === Date.parse(at) ? { id, at } : { id, at, sequence };
}
