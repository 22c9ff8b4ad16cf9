// A change may put a link where a folder was, or a folder where a link was. While the link is there, a path beneath it
// opens another folder's file, which is never the file that the change means.
import { readlinkSync, rmdirSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import type { FileContent } from "@/lib/changes/plan";
import { listDir, lstatOf, statOf } from "@/lib/disk/files/look";
import { readContent } from "@/lib/disk/files/read-file";

export const isLink = (path: string) => lstatOf(path)?.isSymbolicLink() ?? false;

export const isBeneath = (dir: string, path: string) => path.startsWith(dir + sep);

export const isBehindLink = (links: string[], path: string) =>
  links.some((link) => isBeneath(link, path) && isLink(link));

/** As `readContent`, for a change that makes or removes `links`: a folder in a link's place, or a file behind one, is nothing. */
export function readBeside(links: string[], file: string): FileContent | null {
  if (isBehindLink(links, file)) return null;
  if (links.includes(file) && lstatOf(file)?.isDirectory()) return null;
  const content = readContent(file);
  const isRelative = content?.link && !statOf(file)?.isFile() && !isAbsolute(readlinkSync(file));
  return isRelative ? { ...content, relative: true } : content;
}

/** A directory's sub-directories, itself first, and whatever else it holds. It follows no link. */
export function treeOf(root: string): { dirs: string[]; files: string[] } {
  const dirs = lstatOf(root)?.isDirectory() ? [root] : [];
  const files: string[] = [];
  for (const dir of dirs) {
    for (const entry of listDir(dir)) (entry.isDirectory() ? dirs : files).push(join(dir, entry.name));
  }
  return { dirs, files };
}

/** Makes room for a link. False if the folder holds a file. */
export function removeEmptyTree(root: string): boolean {
  const { dirs, files } = treeOf(root);
  if (files.length) return false;
  for (const dir of dirs.toReversed()) rmdirSync(dir);
  return true;
}
