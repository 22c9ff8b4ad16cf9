// Builds dist/: the command (esbuild) and the pages (next build).
// --cli builds only the command; --if-stale skips each half whose sources have not changed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const has = (flag) => process.argv.includes(flag);

const filesUnder = (path) =>
  fs.statSync(path).isDirectory()
    ? fs
        .readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

async function step(name, output, sources, run) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder))
    if (!file.includes(".test.")) hash.update(file).update(fs.readFileSync(file));
  const [stamp, stampFile] = [hash.digest("hex"), `.next/cache/built-${name}`];
  const isFresh = fs.existsSync(output) && fs.existsSync(stampFile) && fs.readFileSync(stampFile, "utf8") === stamp;
  if (has("--if-stale") && isFresh) return;
  await run();
  fs.mkdirSync(".next/cache", { recursive: true });
  fs.writeFileSync(stampFile, stamp);
}

async function buildCommand() {
  fs.mkdirSync("dist", { recursive: true });
  for (const name of fs.readdirSync("dist")) if (name !== "web") fs.rmSync(join("dist", name), { recursive: true });
  const workers = filesUnder("lib").filter((file) => file.endsWith(".worker.ts"));
  await build({
    entryPoints: ["lib/cli/main.ts", ...workers],
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    // Some bundled libraries are CommonJS and call `require`.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
  fs.copyFileSync("lib/cli/bin.cjs", "dist/bin.cjs");
  fs.writeFileSync("dist/start.cjs", 'import("./main.js");\n');
  fs.chmodSync("dist/bin.cjs", 0o755);
}

function buildPages() {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], { env, stdio: ["ignore", 2, 2] });
  fs.rmSync("dist/web", { recursive: true, force: true });
  fs.renameSync("out", "dist/web");
}

await step("command", "dist/bin.cjs", ["lib", "scripts", "package.json"], buildCommand);
if (!has("--cli"))
  await step(
    "pages",
    "dist/web",
    ["app", "components", "lib/memory", "public", "package.json", "next.config.ts"],
    buildPages,
  );
