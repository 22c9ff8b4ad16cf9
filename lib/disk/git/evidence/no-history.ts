// With no history to prove anything, a missing path is reported only when nothing else explains it.
import { join } from "node:path";
import { excludedBy } from "@/lib/disk/client/excludes";
import { listDir, lstatOf } from "@/lib/disk/files/look";
import { slicePause } from "@/lib/disk/in-slices";
import { readSmall } from "@/lib/disk/repository";
import type { Fate } from "@/lib/memory/citations";
import { dirsAbove, PathSet, spellingsOf } from "./path-set";
import { isInSubmodule, UNSEEN } from "./paths";
import { stillThere } from "./timeline";

const MOST_FILES = 50_000;
const MOST_RULE_BYTES = 100_000;
const GENERATED =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|tmp|logs?|vendor|\.git|\.next|\.venv|worktrees)\/|\.(?:log|local\.\w+)$/;
const PLACEHOLDER = /\b(?:foo|bar|xxx|example|path\/to)\b|NNN|XXX|YYYY/;

const linesOf = (file: string) => readSmall(file, MOST_RULE_BYTES)?.toString().split(/\r?\n/) ?? [];

/** Null when there are too many to go through. */
async function listFiles(root: string): Promise<PathSet | null> {
  const pause = slicePause();
  const files: string[] = [];
  const dirs = [""];
  for (const dir of dirs) {
    for (const entry of listDir(join(root, dir))) {
      const path = dir + entry.name;
      if (entry.isDirectory() && !GENERATED.test(`${path}/`)) dirs.push(`${path}/`);
      else files.push(path);
    }
    if (files.length + dirs.length > MOST_FILES) return null;
    await pause();
  }
  return new PathSet(files);
}

/** Errs towards yes: `!` lines are passed over, and a pattern counts at any depth. */
function mayBeIgnored(root: string, path: string): boolean {
  const lists = ["", ...dirsAbove(path)].map((dir) => join(root, dir, ".gitignore"));
  const patterns = [...lists, join(root, ".git", "info", "exclude")]
    .flatMap(linesOf)
    .map((line) => line.trim().replace(/^\/|\/$/g, ""))
    .filter((line) => /^[^#!]/.test(line));
  return excludedBy(patterns.flatMap((pattern) => [`**/${pattern}`, `**/${pattern}/**`]))(path);
}

/** Gives the fate of a path from the files in `root` alone. */
export function fatesFromFiles(root: string): (path: string, isAbsolute: boolean) => Promise<Fate> {
  let listing: Promise<PathSet | null> | undefined;
  const looked = new Map<string, boolean>();
  const exists = (path: string) => {
    if (!looked.has(path)) looked.set(path, lstatOf(join(root, path)) !== undefined);
    return looked.get(path);
  };
  return async (path, isAbsolute) => {
    const [top] = dirsAbove(path);
    if ((!top || exists(top)) && exists(path)) return { ...stillThere([]), path };
    // Only a file in one of the repository's own directories is clearly about it.
    const isOwn = isAbsolute || (top !== undefined && exists(top));
    if (!isOwn || !/\.\w+$/.test(path) || GENERATED.test(path) || PLACEHOLDER.test(path)) return UNSEEN;
    listing ??= listFiles(root);
    const files = await listing;
    if (!files) return UNSEEN;
    if ([path, ...spellingsOf(path)].some((ending) => files.endingIn(ending).length)) return stillThere([]);
    const submodules = linesOf(join(root, ".gitmodules")).flatMap((line) => /^\s*path *= *(.+)/.exec(line)?.[1] ?? []);
    if (isInSubmodule(submodules, path) || mayBeIgnored(root, path)) return UNSEEN;
    return { ...UNSEEN, path, unexplained: true };
  };
}
