// Runs the unit tests and the client checks with Node for Windows and claude.exe, under Wine.
// Usage: npm run test:windows -- [unit [FILE...] | client [NAME...]] [--name PATTERN]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { CLIENT, driveC, project, setUp, wine } from "./set-up.mjs";

const COPIED = [
  "components",
  "dist",
  "docs",
  "e2e",
  "lib",
  "scripts",
  "package.json",
  "tsconfig.json",
  "vitest.config.ts",
];

/** What each half passes to Node. */
const HALVES = {
  unit: (files, name) => [
    "../node_modules/vitest/vitest.mjs",
    "run",
    "--project=unit",
    "--project=slow",
    "--reporter=verbose",
    "--testTimeout=300000",
    "--hookTimeout=300000",
    ...files,
    ...(name ? ["--testNamePattern", name] : []),
  ],
  client: (checks, name) => [
    "--test",
    "--test-reporter=spec",
    ...(name ? [`--test-name-pattern=${name}`] : []),
    ...(checks.length ? checks : ["*"]).map((check) => `e2e/client/${check}.check.mjs`),
  ],
};

/** A copy of the project as it is now, beside the libraries for Windows. */
function copyProject() {
  execFileSync(process.execPath, ["scripts/build.mjs", "--cli", "--if-stale"], { cwd: project, stdio: "inherit" });
  const copy = fs.mkdtempSync(join(driveC, "work/run-"));
  for (const name of COPIED) fs.cpSync(join(project, name), join(copy, name), { recursive: true });
  return copy;
}

let copy;
try {
  const { values, positionals } = parseArgs({ options: { name: { type: "string" } }, allowPositionals: true });
  const [half, ...filters] = positionals;
  if (half && !Object.hasOwn(HALVES, half)) throw new Error(`No half named "${half}". There are unit and client.`);
  setUp();
  copy = copyProject();
  for (const name of half ? [half] : Object.keys(HALVES)) {
    const command = ["node", ...HALVES[name](filters, values.name)];
    if (!wine(relative(driveC, copy), command, { CLIENT, UNDER_WINE: "1", NO_COLOR: "1" })) process.exitCode = 1;
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  if (copy) fs.rmSync(copy, { recursive: true, force: true });
}
