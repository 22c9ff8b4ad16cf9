import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, listDir } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { withTilde } from "@/lib/memory/paths";

const MOST_SHOWN = 50;

/** A directory that the user typed in a page, where there is no working directory to be relative to. */
export function typedDirectory(typed: string, home: string): string {
  const path = expandHome(typed.trim(), home);
  if (!isAbsolute(path) || path.includes("\0")) throw new UserError("bad-request", `"${typed}" is not a full path.`);
  return resolve(path);
}

/** Directories whose path starts with what was typed, spelled the same way and ending in a separator. */
export function completeDirectory(typed: string, home: string): string[] {
  const text = typed === "" || typed === "~" ? "~/" : typed;
  const path = expandHome(text, home);
  if (!isAbsolute(path)) return [];
  const start = /[\\/]$/.test(text) ? "" : basename(text);
  const parent = start ? dirname(expandHome(`${text}_`, home)) : path;
  return listDir(parent)
    .filter(({ name }) => name.toLowerCase().startsWith(start.toLowerCase()) && (start || !name.startsWith(".")))
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && isDirectory(join(parent, entry.name))))
    .map(({ name }) => join(parent, name))
    .sort()
    .slice(0, MOST_SHOWN)
    .map((dir) => (text.startsWith("~") ? withTilde(dir, home) : dir) + sep);
}
