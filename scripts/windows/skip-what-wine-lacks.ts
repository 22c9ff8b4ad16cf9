// Runs before every unit test file under Wine: a test that needs what Wine lacks is skipped, with the reason.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { beforeEach } from "vitest";
import { gitByHand, WineLacks } from "@/e2e/support/wine.mjs";

let skip: (reason: string) => never;
beforeEach((context) => {
  skip = context.skip;
});

fs.symlinkSync = () => skip(new WineLacks("symlinks or junctions").message);

// The tests' own git commands start with settings for the author. The product's are left to find no git.
const { execFileSync } = childProcess;
childProcess.execFileSync = (program, args, options) => {
  if (program !== "git" || args[0] !== "-c") return execFileSync(program, args, options);
  try {
    return gitByHand(options.cwd, args.slice(args.lastIndexOf("-c") + 2));
  } catch (error) {
    if (!(error instanceof WineLacks)) throw error;
    skip(error.message);
  }
};
syncBuiltinESMExports();
