import {
  chmodSync,
  fchmodSync,
  fchownSync,
  futimesSync,
  linkSync,
  mkdirSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Directory, KnownState } from "@/lib/changes/plan";
import { conflictIn } from "@/lib/changes/plan-builder";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { isDirectory, lstatOf, statOf } from "@/lib/disk/files/look";
import { createFlushed, type Flush, renameWithRetry } from "@/lib/disk/state/write-durably";
import { isLink, readBeside, removeEmptyTree } from "./folder-links";

/** Hidden and not `.md`, so that Claude never lists it; named after its change, so that recovery can find it. */
export const temporaryFor = (changeId: string, position: number, file: string) =>
  join(dirname(file), `.memory-dashboard-${changeId}-${position}.tmp`);

/** Writes the next content of `file` beside it. All that can run out of space happens here. */
export function stage(temporary: string, file: string, state: KnownState, bytes: Uint8Array, flush?: Flush): void {
  mkdirSync(dirname(file), { recursive: true });
  if (state.link) {
    // On Windows a junction is the one link that needs no privilege. Other systems ignore the type.
    const type = isDirectory(state.link) ? "junction" : null;
    symlinkSync(state.relative ? relative(dirname(file), state.link) : state.link, temporary, type);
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
  const links = temporary && isLink(temporary) ? [file] : [];
  if ((readBeside(links, file)?.version ?? null) !== expected) throw conflictIn(file);
  if (links.length && !removeEmptyTree(file)) throw conflictIn(file);
  if (!temporary) (isLink(file) ? unlinkSync : rmSync)(file);
  else if (expected === null && claim(temporary, file)) rmSync(temporary);
  else renameWithRetry(temporary, file);
}

/** A hard link fails where a rename would overwrite, which closes the window for a new file. */
function claim(temporary: string, file: string): boolean {
  try {
    if (isLink(temporary)) return false;
    linkSync(temporary, file);
    return true;
  } catch (error) {
    // On a disk with no hard links, the rename that follows would replace a file that is named in another case.
    if (errnoOf(error) === "EEXIST" || lstatOf(file)) throw conflictIn(file);
    return false;
  }
}

/** The owner keeps every right, or the files could not be put inside. */
export function ensureDirs(dirs: Directory[]): void {
  for (const { path, mode } of dirs) {
    if (isLink(path)) continue;
    mkdirSync(path, { recursive: true });
    try {
      chmodSync(path, mode | 0o700);
    } catch {
      // Some disks keep no modes, and another user's directory is not ours to change.
    }
  }
}

export const directoriesAt = (paths: string[]): Directory[] =>
  [...new Set(paths)].flatMap((path) => {
    const stats = lstatOf(path);
    return stats?.isDirectory() ? [{ path, mode: stats.mode & 0o7777 }] : [];
  });

export function removeEmptyDirs(dirs: string[]): void {
  for (const dir of dirs.toSorted((a, b) => b.length - a.length)) {
    try {
      if (lstatOf(dir)?.isDirectory()) rmdirSync(dir);
    } catch {
      // Not empty, so not ours to remove.
    }
  }
}
