// Debian 13 with Wine 10, Node for Windows, the project's libraries and claude.exe, in a cache that later runs reuse.
import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CLIENT_VERSION } from "../../e2e/client/version.mjs";

const CLIENT_PACKAGE = "@anthropic-ai/claude-code-win32-x64";
const NODE = "nodejs=22";
const NPM_FOR_WINDOWS = ["--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit", "--no-fund"];

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "memory-dashboard-wine");
const debian = join(cache, "debian");

export const project = join(import.meta.dirname, "../..");
export const driveC = join(debian, "prefix/drive_c");
export const CLIENT = `C:/client/node_modules/${CLIENT_PACKAGE}/claude.exe`;

const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });

function need(program, from) {
  if (spawnSync(program, ["--version"]).error) throw new Error(`${program} is needed, and comes from ${from}.`);
}

/** Runs a Windows command in `dir` below C:, with loopback as its only network. Returns whether it succeeded. */
export function wine(dir, command, variables = {}) {
  const namespaces = ["--mount", "--net", "--pid", "--fork", "--kill-child"];
  const script = join(import.meta.dirname, "in-wine.sh");
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const args = [...namespaces, "sh", script, debian, dir, ...settings, "wine", ...command];
  return spawnSync("unshare", args, { stdio: "inherit" }).status === 0;
}

/** Does a step unless it was finished before with the same `input`. */
function once(name, input, step) {
  const stamp = join(cache, `${name}.done`);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === input) return;
  console.error(`Setting up ${name} in ${cache}`);
  fs.rmSync(stamp, { force: true });
  step();
  fs.writeFileSync(stamp, input);
}

function emptyDirectory(dir) {
  fs.rmSync(dir, { recursive: true, force: true });
  fs.mkdirSync(dir, { recursive: true });
  return dir;
}

export function setUp() {
  if (process.platform !== "linux" || process.arch !== "x64" || process.getuid() !== 0) {
    throw new Error("This needs root on x64 Linux, for a chroot. On Windows itself, run npm test.");
  }
  fs.mkdirSync(cache, { recursive: true });
  once("debian", "trixie", () => {
    need("debootstrap", "the Debian or Ubuntu package of that name");
    run("debootstrap", ["--variant=minbase", "trixie", emptyDirectory(debian)]);
  });
  once("wine", "wine64", () => {
    for (const file of ["/etc/hosts", "/etc/resolv.conf"]) fs.copyFileSync(file, join(debian, file));
    run("chroot", [debian, "apt-get", "install", "-y", "--no-install-recommends", "wine", "wine64", "iproute2"]);
    if (!wine(".", ["wineboot", "--init"])) throw new Error("Wine did not start.");
  });
  once("node", NODE, () => {
    need("micromamba", "conda-forge");
    const prefix = join(driveC, "node");
    fs.rmSync(prefix, { recursive: true, force: true });
    const source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"];
    run("micromamba", ["create", "--yes", "--root-prefix", join(cache, "mamba"), "--prefix", prefix, ...source, NODE]);
  });
  once("libraries", hash("sha256", fs.readFileSync(join(project, "package-lock.json"))), () => {
    const dir = emptyDirectory(join(driveC, "work"));
    for (const name of ["package.json", "package-lock.json"]) fs.copyFileSync(join(project, name), join(dir, name));
    run("npm", ["ci", "--include=dev", ...NPM_FOR_WINDOWS], dir);
  });
  once("client", CLIENT_VERSION, () => {
    const dir = emptyDirectory(join(driveC, "client"));
    // --force, because npm refuses a package for another system that is asked for by name.
    run("npm", ["install", "--prefix", dir, "--force", ...NPM_FOR_WINDOWS, `${CLIENT_PACKAGE}@${CLIENT_VERSION}`]);
  });
}
