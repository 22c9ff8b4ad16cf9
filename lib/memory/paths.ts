// String-only helpers that take either system's paths, so that they also run in the browser.

export const isWindowsPath = (path: string) => /^(?:[a-zA-Z]:[\\/]|\\\\)/.test(path);

export const baseName = (path: string) => path.split(isWindowsPath(path) ? /[\\/]/ : "/").findLast(Boolean) ?? path;

export const isMarkdownPath = (path: string) => /\.md$/i.test(path);

export const stemOf = (path: string) => baseName(path).replace(/\.md$/i, "");

const comparable = (path: string) =>
  (isWindowsPath(path) ? path.replaceAll("\\", "/").toLowerCase() : path).replace(/\/$/, "");

/** True for `dir` itself too. Both must be absolute and normalised. */
export function isInside(dir: string, path: string): boolean {
  const outer = comparable(dir);
  const inner = comparable(path);
  return inner.startsWith(outer) && (inner.length === outer.length || inner[outer.length] === "/");
}

/** `~/code/app` for a path under the home directory. */
export const withTilde = (path: string, home: string) =>
  home.length > 1 && isInside(home, path) ? `~${path.slice(home.length)}` : path;

/** Where `target` leads from the file `from`, both relative to a folder; null if it leaves the folder. */
export function joinRelative(from: string, target: string): string | null {
  const parts = from.split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return null;
    } else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The relative link from one file of a folder to another. */
export function relativeTo(from: string, to: string): string {
  const source = from.split("/").slice(0, -1);
  const target = to.split("/");
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).map(() => ".."), ...target.slice(shared)].join("/");
}

/** We write to `archive/`. The other spellings are those that people give theirs. */
const ARCHIVE = /^_?archived?\//i;

/** For a path inside a memory folder. */
export const isInArchive = (path: string) => ARCHIVE.test(path);
export const outOfArchive = (path: string) => path.replace(ARCHIVE, "");
