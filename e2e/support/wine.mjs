// What tests need and Wine lacks. `npm run test:windows` sets UNDER_WINE.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

export const UNDER_WINE = Boolean(process.env.UNDER_WINE);

/** Ends a test as skipped rather than failed. */
export class WineLacks extends Error {
  constructor(what) {
    super(`Wine has no ${what}`);
  }
}

/** For `node:test`: runs a test's body, and skips the test if that needs what Wine lacks. */
export const unlessLacking = (body) => async (t) => {
  try {
    await body(t);
  } catch (error) {
    if (!(error instanceof WineLacks)) throw error;
    t.skip(error.message);
  }
};

/** Leaves the files that the simplest git commands would, since there is no git for Windows here. */
export function gitByHand(dir, args) {
  const gitDir = join(dir, ".git");
  const withSlashes = (path) => path.replaceAll("\\", "/");
  if (args[0] === "init") {
    for (const name of ["objects", "refs/heads"]) mkdirSync(join(gitDir, name), { recursive: true });
    writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
  } else if (args[0] === "worktree" && args[1] === "add") {
    const worktree = resolve(dir, args.at(-1));
    const own = join(gitDir, "worktrees", basename(worktree));
    for (const path of [worktree, own]) mkdirSync(path, { recursive: true });
    writeFileSync(join(worktree, ".git"), `gitdir: ${withSlashes(own)}\n`);
    writeFileSync(join(own, "gitdir"), `${withSlashes(worktree)}/.git\n`);
    writeFileSync(join(own, "commondir"), "../..\n");
    writeFileSync(join(own, "HEAD"), `ref: refs/heads/${basename(worktree)}\n`);
  } else if (!args.includes("--allow-empty")) throw new WineLacks(`git, for "git ${args[0]}"`);
}
