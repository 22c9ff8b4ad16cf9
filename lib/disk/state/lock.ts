import { mkdirSync, rmSync, utimes, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeError } from "@/lib/disk/files/fs-errors";
import { listDir, statOf } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import type { State } from "./state";
import { isTicketLive, newTicketName, SILENT_MS } from "./ticket";

// Each contender leaves a ticket named after its process and holds the lock if it sees no other live ticket.
// Unlike a lock that goes stale by age, this frees at once after a kill and is never taken from a stopped holder.

const PATIENCE_MS = 60_000;
/** A holder that wakes with the computer needs one heartbeat to show that it is not stopped. */
const HEARTBEAT_MS = 2000;

export class Lock {
  private queue: Promise<unknown> = Promise.resolve();
  private ticket = "";

  constructor(private readonly state: State) {}

  /** Runs `work` alone, in this process and across processes. Not re-entrant. */
  hold<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(async () => {
      await this.regain();
      const heartbeat = setInterval(() => utimes(this.ticket, new Date(), new Date(), () => {}), HEARTBEAT_MS);
      try {
        return await work();
      } catch (error) {
        // A write to a user's file names that file itself, so a bare system error comes from our own directory.
        throw (error as NodeJS.ErrnoException).syscall ? writeError(this.state.dir, error) : error;
      } finally {
        clearInterval(heartbeat);
        rmSync(this.ticket, { force: true });
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** Resolves when all work asked for so far is done. */
  idle = () => this.queue;

  /** It can still be lost: to an earlier release, to another container, or with the state directory. */
  isHeld = () => statOf(this.ticket) !== undefined;

  /** Call before each step that destroys something. */
  confirm(): void {
    if (!this.isHeld()) throw new UserError("busy", "The write lock was lost meanwhile. Try again.");
  }

  /** Waits for the lock. Outside this class it is only for work under `hold` that has lost it. */
  async regain(): Promise<void> {
    this.state.prepare();
    const dir = this.state.path("lock");
    const own = newTicketName();
    const startedAt = performance.now();
    for (;;) {
      try {
        mkdirSync(dir, { recursive: true, mode: 0o700 });
        writeFileSync(join(dir, own), "", { mode: 0o600 });
      } catch (error) {
        throw writeError(dir, error);
      }
      const rival = findRival(dir, own);
      if (!rival) break;
      rmSync(join(dir, own), { force: true });
      const waited = performance.now() - startedAt;
      if (rival.isSilent && waited > HEARTBEAT_MS) {
        const advice = `Resume it ("fg" after Ctrl-Z) or end it, then try again. If it is gone, delete ${join(dir, rival.name)}`;
        const who = `Another memory-dashboard (process ${Number.parseInt(rival.name, 10)})`;
        throw new UserError("busy", `${who} is stopped in the middle of a write. ${advice}.`);
      }
      if (waited > PATIENCE_MS) {
        throw new UserError(
          "busy",
          "Another memory-dashboard has been writing for a minute. Try again when it is done.",
        );
      }
      await sleep(rival.isSilent ? HEARTBEAT_MS : 5 + Math.random() * 25);
    }
    this.ticket = join(dir, own);
  }
}

/** Removes the tickets of dead processes on the way. */
function findRival(dir: string, own: string): { name: string; isSilent: boolean } | null {
  for (const { name } of listDir(dir)) {
    const touchedMs = name === own ? undefined : statOf(join(dir, name))?.mtimeMs;
    if (touchedMs === undefined) continue;
    if (isTicketLive(name, touchedMs)) return { name, isSilent: Date.now() - touchedMs > SILENT_MS };
    rmSync(join(dir, name), { force: true, recursive: true });
  }
  return null;
}
