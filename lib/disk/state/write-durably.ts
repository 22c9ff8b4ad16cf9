import { randomBytes } from "node:crypto";
import { closeSync, fsync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { mayBeHeldOpen } from "@/lib/disk/system/system";

/** Takes over an open file, to flush and close it. */
export type Flush = (fd: number) => void;

const flushNow: Flush = (fd) => {
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
};

/** Flushes many files at once, which a disk does in far less time than one after the other. */
export class FlushBatch {
  private readonly open: number[] = [];

  add: Flush = (fd) => void this.open.push(fd);

  /** Resolves once every file added so far is on disk. */
  async flush(): Promise<void> {
    const flushes = this.open.splice(0).map((fd) => promisify(fsync)(fd).finally(() => closeSync(fd)));
    for (const result of await Promise.allSettled(flushes)) if (result.status === "rejected") throw result.reason;
  }
}

/** Creates a file and flushes it; `finish` may set its mode and times first. */
export function createFlushed(
  file: string,
  content: Uint8Array | string,
  { finish, flush = flushNow }: { finish?: (fd: number) => void; flush?: Flush } = {},
): void {
  const fd = openSync(file, "wx", 0o600);
  try {
    writeFileSync(fd, content);
    finish?.(fd);
  } catch (error) {
    closeSync(fd);
    throw error;
  }
  flush(fd);
}

export function flushDir(dir: string): void {
  try {
    flushNow(openSync(dir, "r"));
  } catch {
    // Windows and some network disks cannot flush a directory.
  }
}

/** On Windows a virus scanner or an indexer holds a file for a moment. */
export function renameWithRetry(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!mayBeHeldOpen(error) || attempt === 10) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 20);
    }
  }
}

/** One process writes one file at a time, so one name tells its temporary files from those of another. */
const OWN_MARK = randomBytes(4).toString("hex");

/** Replaces one of our own files, all or nothing, readable by the user alone. Not for a user's files. */
export function writePrivate(file: string, content: Uint8Array | string, { flush = true } = {}): void {
  const temporary = `${file}.${OWN_MARK}.tmp`;
  const create = () => (flush ? createFlushed(temporary, content) : writeFileSync(temporary, content, { mode: 0o600 }));
  try {
    try {
      create();
    } catch (error) {
      if (errnoOf(error) !== "ENOENT") throw error;
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      create();
    }
    renameWithRetry(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  if (flush) flushDir(dirname(file));
}
