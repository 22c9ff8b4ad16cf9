import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import type { KnownState } from "@/lib/changes/plan";
import { statOf } from "@/lib/disk/files/look";
import { STATE_VERSION, type State } from "@/lib/disk/state/state";
import { writePrivate } from "@/lib/disk/state/write-durably";

/** `purged`: the file holds a purged secret, so we keep no copy of it. */
export type SeenState = (KnownState & { purged?: true }) | null;

const lineOf = (entry: [string, SeenState]) => `\n${JSON.stringify(entry)}`;

/**
 * Each file as we last saw it, by real path: this is what tells our own writes from other people's.
 * An append-only log, so that one change costs one line. Use it under the lock.
 */
export class Seen {
  private states = new Map<string, SeenState>();
  private read = { identity: "", offset: 0, lines: 0 };
  private readonly file: string;

  constructor(state: State) {
    this.file = state.path("history", "seen.jsonl");
  }

  /** Catches up with what other processes appended. A path that is not in it was never seen. */
  current(): ReadonlyMap<string, SeenState> {
    const stats = statOf(this.file);
    const identity = stats ? `${stats.ino}:${stats.birthtimeMs}` : "";
    if (identity !== this.read.identity || (stats?.size ?? 0) < this.read.offset) {
      this.states = new Map();
      this.read = { identity, offset: 0, lines: 0 };
    }
    if (!stats || stats.size === this.read.offset) return this.states;
    const fresh = Buffer.alloc(stats.size - this.read.offset);
    const fd = openSync(this.file, "r");
    readSync(fd, fresh, 0, fresh.length, this.read.offset);
    closeSync(fd);
    for (const line of fresh.toString().split("\n")) {
      try {
        const [file, state] = line.startsWith("[") ? JSON.parse(line) : [];
        if (typeof file === "string" && (state === null || typeof state.version === "string"))
          this.states.set(file, state);
        this.read.lines++;
      } catch {
        // A line that a crash cut short. The file's next look records it again.
      }
    }
    this.read.offset = stats.size;
    return this.states;
  }

  set(entries: [file: string, state: SeenState][]): void {
    if (!entries.length) return;
    const states = this.current();
    if (this.read.identity && this.read.lines < states.size * 2 + 1000) {
      appendFileSync(this.file, entries.map(lineOf).join(""));
      return;
    }
    const all = [...new Map([...states, ...entries])];
    writePrivate(this.file, JSON.stringify({ version: STATE_VERSION }) + all.map(lineOf).join(""));
    this.read.identity = "";
  }
}
