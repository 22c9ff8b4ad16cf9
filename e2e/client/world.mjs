import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gitByHand, UNDER_WINE, WineLacks } from "../support/wine.mjs";

/** Kept apart from the product's own, so that a fault there cannot cancel out. */
export function slug(path) {
  const dashed = path.replace(/[^a-z0-9]/gi, "-");
  if (dashed.length <= 200) return dashed;
  const hash = path.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${dashed.slice(0, 200)}-${Math.abs(hash).toString(36)}`;
}

/** A throw-away home and project. Paths are relative to the project, or start with `~/` or `memory:`. */
export function createWorld() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "world-")));
  const home = join(root, "home");
  const config = join(home, ".claude");
  const project = join(root, "code/app");
  const env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    TEMP: process.env.TEMP,
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: config,
    MEMORY_DASHBOARD_HOME: join(root, "state"),
  };
  const memoryOf = (directory) => join(config, "projects", slug(resolve(project, directory)), "memory");
  const path = (name) => resolve(project, name.replace(/^~/, home).replace(/^memory:/, `${memoryOf(".")}/`));
  const directory = (name) => {
    mkdirSync(path(name), { recursive: true });
    return path(name);
  };
  const git = (cwd, ...args) => {
    if (UNDER_WINE) return gitByHand(directory(cwd), args);
    const settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"];
    execFileSync("git", [...settings.flatMap((s) => ["-c", s]), ...args], { cwd: directory(cwd), env, stdio: "pipe" });
  };
  let clock = 1_700_000_000;
  directory(config);
  directory(project);

  return {
    root,
    home,
    config,
    project,
    env,
    memoryOf,
    path,
    directory,
    git,
    /** Writes text, bytes or, for any other object, JSON. Each file is older than the one before. */
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        directory(dirname(path(name)));
        const raw = typeof content === "string" || content instanceof Uint8Array;
        writeFileSync(path(name), raw ? content : JSON.stringify(content));
        clock -= 60;
        utimesSync(path(name), clock, clock);
      }
    },
    link(name, target) {
      if (UNDER_WINE) throw new WineLacks("symlinks");
      directory(dirname(path(name)));
      symlinkSync(path(target), path(name));
    },
    repository(name = ".") {
      git(name, "init");
      git(name, "commit", "--allow-empty", "-m", "Start");
    },
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
