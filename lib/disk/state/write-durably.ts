import { randomBytes } from "node:crypto";
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errnoOf } from "@/lib/disk/fs-errors";

/** Creates a file and flushes it; `finish` may set its mode and times first. */
export function createFlushed(file: string, content: Uint8Array | string, mode: number, finish?: (fd: number) => void) {
  const fd = openSync(file, "wx", mode);
  try {
    writeFileSync(fd, content);
    finish?.(fd);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function flushDir(dir: string): void {
  try {
    const fd = openSync(dir, "r");
    try {
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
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
      const isBrief = process.platform === "win32" && ["EPERM", "EBUSY", "EACCES"].includes(errnoOf(error) ?? "");
      if (!isBrief || attempt === 10) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 20);
    }
  }
}

/** One process writes one file at a time, so one name tells its temporary files from those of another. */
const OWN_MARK = randomBytes(4).toString("hex");

/** Replaces one of our own files, all or nothing, readable by the user alone. Not for a user's files. */
export function writePrivate(file: string, content: Uint8Array | string, { flush = true } = {}): void {
  const temporary = `${file}.${OWN_MARK}.tmp`;
  const create = () =>
    flush ? createFlushed(temporary, content, 0o600) : writeFileSync(temporary, content, { mode: 0o600 });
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
