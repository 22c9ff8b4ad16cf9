// Builds dist/: the command (rolldown) and the pages (next build).
// --cli builds only the command; --if-stale skips each half whose sources have not changed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleForNode, filesUnder } from "./bundle.mjs";
import { writeCommandLicences, writePageLicences } from "./licences.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const has = (flag) => process.argv.includes(flag);

async function step(name, output, sources, run) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder))
    if (!file.includes(".test.")) hash.update(file).update(fs.readFileSync(file));
  const stamp = hash.digest("hex");
  const stampFile = `.next/cache/built-${name}`;
  const isFresh = fs.existsSync(output) && fs.existsSync(stampFile) && fs.readFileSync(stampFile, "utf8") === stamp;
  if (has("--if-stale") && isFresh) return;
  await run();
  fs.mkdirSync(".next/cache", { recursive: true });
  fs.writeFileSync(stampFile, stamp);
}

async function buildCommand() {
  fs.mkdirSync("dist", { recursive: true });
  for (const name of fs.readdirSync("dist")) if (name !== "web") fs.rmSync(join("dist", name), { recursive: true });
  // Workers go beside the other files, where the code looks for them.
  const workers = filesUnder("lib").filter((file) => file.endsWith(".worker.ts"));
  writeCommandLicences("dist/THIRD-PARTY-LICENSES.txt", await bundleForNode(["lib/cli/main.ts", ...workers], "dist"));
  // On its own it is a few files, with only the code that it needs.
  await bundleForNode(["lib/cli/hook.ts"], "dist/hook");
  fs.copyFileSync("lib/cli/bin.cjs", "dist/bin.cjs");
  fs.chmodSync("dist/bin.cjs", 0o755);
}

async function buildPages() {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], { env, stdio: ["ignore", 2, 2] });
  await writePageLicences("out/THIRD-PARTY-LICENSES.txt");
  fs.rmSync("dist/web", { recursive: true, force: true });
  fs.renameSync("out", "dist/web");
}

await step("command", "dist/bin.cjs", ["app/api", "lib", "scripts", "package.json"], buildCommand);
if (!has("--cli"))
  await step(
    "pages",
    "dist/web",
    ["app", "components", "lib/memory", "public", "package.json", "next.config.ts"],
    buildPages,
  );
