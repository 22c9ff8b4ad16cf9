// Ways to look at the disk that answer "nothing there" instead of throwing.

import { hash } from "node:crypto";
import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { reach } from "@/lib/disk/system/mounts";
import { resolveLinks } from "@/lib/disk/system/system";

function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Throws the cause, which may be a mount that does not answer. Undefined when there is no such file. */
export function statOrThrow(path: string): Stats | undefined {
  reach(path);
  return statSync(path, { throwIfNoEntry: false });
}

/** Throws the cause, which may be a mount that does not answer. */
export function listOrThrow(dir: string): Dirent[] {
  reach(dir);
  return readdirSync(dir, { withFileTypes: true });
}

export const statOf = (path: string): Stats | undefined => attempt(() => statOrThrow(path));
export const lstatOf = (path: string): Stats | undefined =>
  attempt(() => {
    reach(path, { follow: false });
    return lstatSync(path, { throwIfNoEntry: false });
  });
export const isDirectory = (path: string) => statOf(path)?.isDirectory() ?? false;
export const listDir = (dir: string): Dirent[] => attempt(() => listOrThrow(dir)) ?? [];

/** Directories in `dir`, and links that may be; sorted, hidden ones left out. */
export const subDirs = (dir: string): string[] =>
  (isDirectory(dir) ? listDir(dir) : [])
    .filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && !entry.name.startsWith("."))
    .map((entry) => entry.name)
    .sort();

/** Resolves links in as much of the path as exists. */
export function realPath(path: string): string {
  const parent = dirname(path);
  const real = statOf(path) && attempt(() => resolveLinks(path));
  return real ?? (parent === path ? path : join(realPath(parent), basename(path)));
}

/** The path itself, then each directory above it. */
export function selfAndParents(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...selfAndParents(parent)];
}

/** Gives a function that tells whether a path is in a directory, and looks each one up only once. */
export function pathProbe(): (dir: string, path: string) => boolean {
  const known = new Map<string, Map<string, boolean>>();
  return (dir, path) => {
    const inDir = known.get(dir) ?? new Map<string, boolean>();
    if (!inDir.has(path)) known.set(dir, inDir.set(path, lstatOf(join(dir, path)) !== undefined));
    return inDir.get(path) === true;
  };
}

export const sha256 = (content: Uint8Array | string) => hash("sha256", content);

/** A short id that is the same in every run. */
export const idOf = (text: string) => sha256(text).slice(0, 16);
