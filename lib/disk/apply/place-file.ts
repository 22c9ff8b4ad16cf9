import { fchmodSync, fchownSync, futimesSync, linkSync, mkdirSync, rmdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { conflictIn } from "@/lib/changes/plan-builder";
import { errnoOf } from "@/lib/disk/fs-errors";
import type { SeenState } from "@/lib/disk/history/seen";
import { lstatOf, statOf } from "@/lib/disk/look";
import { readContent } from "@/lib/disk/read-file";
import { createFlushed, type Flush, renameWithRetry } from "@/lib/disk/state/write-durably";

/** Hidden and not `.md`, so that Claude never lists it; named after its change, so that recovery can find it. */
export const temporaryFor = (changeId: string, position: number, file: string) =>
  join(dirname(file), `.memory-dashboard-${changeId}-${position}.tmp`);

/** Writes the next content of `file` beside it. All that can run out of space happens here. */
export function stage(
  temporary: string,
  file: string,
  state: NonNullable<SeenState>,
  bytes: Uint8Array,
  flush?: Flush,
): void {
  mkdirSync(dirname(file), { recursive: true });
  if (state.link) {
    symlinkSync(state.link, temporary);
    return;
  }
  const owner = statOf(file) ?? statOf(dirname(file));
  const finish = (fd: number) => {
    if (owner && process.getuid?.() === 0) fchownSync(fd, owner.uid, owner.gid);
    fchmodSync(fd, state.mode);
    // The system call truncates to microseconds. Aiming at the middle of one keeps rounding inside the millisecond.
    futimesSync(fd, new Date(), Math.min(state.mtimeMs + 0.0005, Math.floor(state.mtimeMs) + 0.9994) / 1000);
  };
  createFlushed(temporary, bytes, { finish, flush });
}

/** Swaps the staged file in, or removes the file when `temporary` is null, if the disk still holds `expected`. */
export function commit(temporary: string | null, file: string, expected: string | null): void {
  if ((readContent(file)?.version ?? null) !== expected) throw conflictIn(file);
  if (!temporary) rmSync(file);
  else if (expected === null && claim(temporary, file)) rmSync(temporary);
  else renameWithRetry(temporary, file);
}

/** A hard link fails where a rename would overwrite, which closes the window for a new file. */
function claim(temporary: string, file: string): boolean {
  try {
    if (lstatOf(temporary)?.isSymbolicLink()) return false;
    linkSync(temporary, file);
    return true;
  } catch (error) {
    if (errnoOf(error) === "EEXIST") throw conflictIn(file);
    return false;
  }
}

export function removeEmptyDirs(dirs: string[]): void {
  for (const dir of dirs.toSorted((a, b) => b.length - a.length)) {
    try {
      if (lstatOf(dir)?.isDirectory()) rmdirSync(dir);
    } catch {
      // Not empty, so not ours to remove.
    }
  }
}
