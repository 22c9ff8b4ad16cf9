import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, utimes, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf, writeError } from "@/lib/disk/fs-errors";
import { listDir, statOf } from "@/lib/disk/look";
import { UserError } from "@/lib/memory/errors";
import type { State } from "./state";

// Each contender leaves a ticket named after its process and holds the lock if it sees no other live ticket.
// Unlike a lock that goes stale by age, this frees at once after a kill and is never taken from a slow holder.

const PATIENCE_MS = 60_000;
/** A ticket this old belongs to a dead process whose id was given to another. */
const ABANDONED_MS = 45_000;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

export class Lock {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly state: State) {}

  /** Runs `work` alone, in this process and across processes. Not re-entrant. */
  hold<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(async () => {
      const ticket = await this.acquire();
      const heartbeat = setInterval(() => utimes(ticket, new Date(), new Date(), () => {}), 5000);
      try {
        return await work();
      } catch (error) {
        // A write to a user's file names that file itself, so a bare system error comes from our own directory.
        throw (error as NodeJS.ErrnoException).syscall ? writeError(this.state.dir, error) : error;
      } finally {
        clearInterval(heartbeat);
        rmSync(ticket, { force: true });
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** Resolves when all work asked for so far is done. */
  idle = () => this.queue;

  private async acquire(): Promise<string> {
    this.state.prepare();
    const dir = this.state.path("lock");
    const own = `${process.pid}-${randomBytes(4).toString("hex")}`;
    const isRival = (name: string) => {
      const age = Date.now() - (statOf(join(dir, name))?.mtimeMs ?? 0);
      if (isRunning(Number.parseInt(name, 10)) && age < ABANDONED_MS) return true;
      rmSync(join(dir, name), { force: true, recursive: true });
      return false;
    };
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(5 + Math.random() * 25)) {
      try {
        mkdirSync(dir, { recursive: true, mode: 0o700 });
        writeFileSync(join(dir, own), "", { mode: 0o600 });
      } catch (error) {
        throw writeError(dir, error);
      }
      if (!listDir(dir).some(({ name }) => name !== own && isRival(name))) return join(dir, own);
      rmSync(join(dir, own), { force: true });
    }
    throw new UserError("busy", "Another memory-dashboard has been writing for a minute. Try again when it is done.");
  }
}
