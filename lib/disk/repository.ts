import { basename, dirname, join, resolve } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { lstatOf, realPath, selfAndParents, statOf } from "./files/look";
import { readBytes } from "./files/read-file";
import { runGitSync } from "./git/run";
import { hasShortName } from "./system/system";

export function readSmall(file: string, limit = 4096): Buffer | null {
  try {
    const stats = statOf(file);
    return stats?.isFile() ? readBytes(file, stats, limit) : null;
  } catch {
    return null;
  }
}

/** The root of the checkout that holds `dir`: a repository's own, or a worktree's. */
export const checkoutRoot = (dir: string) => selfAndParents(dir).find((path) => lstatOf(join(path, ".git"))) ?? null;

export function gitDirOf(checkout: string): string {
  const pointer = /^gitdir: *(.+)/.exec(readSmall(join(checkout, ".git"))?.toString() ?? "")?.[1];
  return pointer ? resolve(checkout, pointer.trim()) : join(checkout, ".git");
}

/** What all of a repository's worktrees share. */
export function commonDirOf(checkout: string): string {
  const gitDir = gitDirOf(checkout);
  return resolve(gitDir, readSmall(join(gitDir, "commondir"))?.toString().trim() ?? "");
}

/** The directory on which Claude keys memory when started in `dir`: the main repository's root, else `dir` itself. */
export function projectRoot(dir: string): string {
  const real = realPath(dir);
  const checkout = checkoutRoot(real);
  if (!checkout) return real;
  const gitDir = gitDirOf(checkout);
  const common = readSmall(join(gitDir, "commondir"))?.toString().trim();
  const backLink = common && readSmall(join(gitDir, "gitdir"))?.toString().trim();
  if (!common || !backLink || realPath(resolve(gitDir, backLink)) !== join(checkout, ".git")) return checkout;
  const main = realPath(resolve(gitDir, common));
  return basename(main) === ".git" ? dirname(main) : main;
}

/** `root` as the client spells it when started in `dir`: an 8.3 short name such as `PROGRA~1` stays short. */
export function spellingIn(dir: string, root: string): string {
  const asGiven = hasShortName(dir) && selfAndParents(dir).find((path) => realPath(path) === root);
  return asGiven && !selfAndParents(asGiven).some((path) => lstatOf(path)?.isSymbolicLink()) ? asGiven : root;
}

/** Gives a test that rules out most paths that git does not track, and those above them, with no process started. */
export function indexMayHold(checkout: string): (path: string) => boolean {
  const indexFile = join(gitDirOf(checkout), "index");
  if (!statOf(indexFile)) return () => false;
  // A small index in the usual format holds each path whole.
  const index = readSmall(indexFile, 4_000_000);
  const isPlain = index && index.length > 12 && index.readUInt32BE(4) < 4 && !index.includes("link\0\0");
  if (!isPlain) return () => true;
  const lowered = (bytes: Buffer) => bytes.toString("latin1").toLowerCase();
  const listed = lowered(index);
  return (path) => listed.includes(lowered(Buffer.from(path)));
}

/** Whether git tracks a file, so that it reaches everyone who clones the repository. */
export function isTracked(file: string): boolean {
  const real = realPath(file);
  const checkout = checkoutRoot(dirname(real));
  if (!checkout) return false;
  const path = pathIn(checkout, real);
  if (!indexMayHold(checkout)(`${path}\0`)) return false;
  const { failure, output } = runGitSync(checkout, ["ls-files", "--", `:(icase,literal)${path}`]);
  // Unsure counts as tracked: that is the careful answer for trust and for writing alike.
  if (failure) return failure !== "missing" || readSmall(join(gitDirOf(checkout), "index"), 4_000_000) !== null;
  return output.length > 0;
}
