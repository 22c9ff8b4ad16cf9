// Packs the product and runs the tarball through npx, outside the checkout, as a user would.
// Usage: npm run test:package -- [TARBALL]
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const LARGEST = 6 * 1024 * 1024;
const NPX = "npx --yes ./package.tgz";
const isWindows = process.platform === "win32";

const dir = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "md päckage ")));
process.on("exit", () => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
const tarball = join(dir, "package.tgz");

// Offline with an empty cache: the package must need nothing else.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  ...{
    HOME: dir,
    USERPROFILE: dir,
    CLAUDE_CONFIG_DIR: join(dir, ".claude"),
    MEMORY_DASHBOARD_HOME: join(dir, "state"),
  },
  ...{ npm_config_cache: join(dir, "cache"), npm_config_offline: "true", npm_config_update_notifier: "false" },
};
const shell = (command) => execSync(command, { cwd: dir, env, encoding: "utf8" });
const packed = (path) => shell(`tar -xzOf package.tgz package/${path}`);

if (process.argv[2]) fs.copyFileSync(resolve(process.argv[2]), tarball);
else {
  execSync(`npm pack --silent --pack-destination "${dir}"`, { cwd: new URL("../..", import.meta.url) });
  fs.renameSync(join(dir, fs.readdirSync(dir)[0]), tarball);
}

const memory = join(dir, ".claude", "projects", dir.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
fs.mkdirSync(memory, { recursive: true });
fs.writeFileSync(
  join(memory, "tabs.md"),
  "---\nname: tabs\ndescription: Indent with tabs\ntype: feedback\n---\nTabs.\n",
);
const descriptions = ({ folders }) => folders.flatMap(({ notes }) => notes.map((note) => note.description));

test("the tarball is small and has no runtime dependencies", (t) => {
  const { size } = fs.statSync(tarball);
  t.diagnostic(`${(size / 1024 / 1024).toFixed(2)} MB, on Node ${process.versions.node}`);
  assert.ok(size < LARGEST);
  const kinds = Object.keys(JSON.parse(packed("package.json"))).filter((key) => /dependencies$/i.test(key));
  assert.deepEqual(kinds, ["devDependencies"]);
});

test("it carries the licences of the code it bundles", () => {
  assert.match(packed("dist/THIRD-PARTY-LICENSES.txt"), /^chokidar \d/m);
  assert.match(packed("dist/web/THIRD-PARTY-LICENSES.txt"), /^react-dom \d/m);
});

test("npx runs a command", () => {
  assert.deepEqual(descriptions(JSON.parse(shell(`${NPX} list --json`))), ["Indent with tabs"]);
});

test("the demo works, with its transcripts and checks", () => {
  const { folders } = JSON.parse(shell(`${NPX} list --demo --usage --json`));
  assert.ok(folders.some(({ notes }) => notes.some((note) => note.opened > 0)));
  assert.throws(
    () => shell(`${NPX} check --demo --json`),
    ({ status, stdout }) => status === 1 && JSON.parse(stdout).findings.some(({ rule }) => rule === "secret"),
  );
});

test("npx serves a page, its scripts and the list", { timeout: 120_000 }, async (t) => {
  const options = { cwd: dir, env, shell: true, detached: !isWindows, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(`${NPX} --no-open --port 0`, options);
  const closed = once(child, "close");
  t.after(async () => {
    if (isWindows) execSync(`taskkill /pid ${child.pid} /t /f`);
    else process.kill(-child.pid, "SIGINT");
    await closed;
  });
  const url = new URL(String((await once(child.stdout, "data"))[0]).trim());

  const html = await (await fetch(url)).text();
  const assets = [...html.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css))"/g)].map((match) => match[1]);
  assert.ok(assets.length > 0);
  for (const path of assets) assert.equal((await fetch(url.origin + path, { method: "HEAD" })).status, 200, path);

  const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
  const list = await (await fetch(`${url.origin}/api/folders`, { headers })).json();
  assert.deepEqual(descriptions(list), ["Indent with tabs"]);
});
