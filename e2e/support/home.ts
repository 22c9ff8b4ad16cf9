// A throw-away home, and the built product running on it. Used by vitest and Playwright alike.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const BIN = process.env.MEMORY_DASHBOARD_BIN ?? fileURLToPath(new URL("../../dist/bin.cjs", import.meta.url));
export const daysAgo = (days) => new Date(Math.floor(Date.now() / 1000) * 1000 - days * 86_400_000);

/** A note in the shape that the client writes today. */
export const note = (
  name,
  { type = "project", description = `About ${name}`, body = `Text of ${name}.`, modified = "" } = {},
) =>
  `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: ${type}\n${modified && `  modified: ${modified}\n`}---\n\n${body}\n`;

export class Home {
  dir = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "md-home-")));
  config = join(this.dir, ".claude");
  state = join(this.dir, ".state");
  env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    TZ: process.env.TZ,
    HOME: this.dir,
    USERPROFILE: this.dir,
    CLAUDE_CONFIG_DIR: this.config,
    MEMORY_DASHBOARD_HOME: this.state,
  };
  #servers = [];

  path = (path) => (path.startsWith(this.dir) ? path : join(this.dir, path));
  read = (path) => fs.readFileSync(this.path(path), "utf8");
  exists = (path) => fs.existsSync(this.path(path));

  write(path, content, mtime = undefined) {
    const file = this.path(path);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    if (mtime) fs.utimesSync(file, mtime, mtime);
    return file;
  }

  /** The slug directory for any path. */
  slugDir = (path) => join(this.config, "projects", path.replace(/[^a-zA-Z0-9]/g, "-"));

  /** A repository at `code/NAME`, with these files in its memory folder. */
  project(name, files = {}) {
    const dir = this.path(join("code", name));
    const memory = join(this.slugDir(dir), "memory");
    fs.mkdirSync(join(dir, ".git"), { recursive: true });
    fs.mkdirSync(this.slugDir(dir), { recursive: true });
    const file = (path) => join(memory, path);
    for (const [path, content] of Object.entries(files)) this.write(file(path), content);
    return { dir, memory, file };
  }

  git = (dir, ...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: dir,
      env: this.env,
      stdio: "pipe",
    });

  /** Bytes and mtime of every file but our own state. */
  snapshot(dir = this.dir) {
    const files = fs.readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => !path.startsWith(this.state));
    const describe = (path) => ({
      bytes: fs.readFileSync(path, "latin1"),
      mtime: Math.floor(fs.statSync(path).mtimeMs),
    });
    return Object.fromEntries(paths.map((path) => [path.slice(dir.length + 1), describe(path)]));
  }

  run = (...args) =>
    spawnSync(process.execPath, [BIN, ...args], { env: this.env, cwd: this.dir, encoding: "utf8", maxBuffer: 2 ** 28 });

  json(...args) {
    const { stdout, stderr } = this.run(...args, "--json");
    if (!stdout) throw new Error(`memory-dashboard ${args.join(" ")} printed nothing: ${stderr}`);
    return JSON.parse(stdout);
  }

  async serve(...args) {
    const port = args.includes("--port") ? [] : ["--port", "0"];
    return this.launch("--no-open", ...port, ...args);
  }

  /** As `serve`, with no flags added. */
  async launch(...args) {
    const child = spawn(process.execPath, [BIN, ...args], { env: this.env, cwd: this.dir });
    let stderr = "";
    child.stderr.on("data", (data) => (stderr += data));
    const exited = once(child, "close");
    const stop = (signal = "SIGTERM") => {
      child.kill(signal);
      return exited;
    };
    this.#servers.push(stop);
    const printed = await Promise.race([once(child.stdout, "data"), exited.then(() => null)]);
    if (!printed) throw new Error(`The server ended: ${stderr}`);
    const url = new URL(String(printed[0]).trim());
    return { ...clientOf(url), child, exited, stop, stderr: () => stderr };
  }

  async close() {
    await Promise.all(this.#servers.map((stop) => stop("SIGKILL")));
    fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Talks to a running server, given the address that it printed. */
export function clientOf(url) {
  const token = url.searchParams.get("token");

  const request = async (method, path, body = undefined) => {
    // A command blocks this process, and the server may close an idle connection meanwhile. Two turns let us notice.
    await nextTurn();
    await nextTurn();
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(url.origin + path, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  };
  const post = async (path, body) => {
    const answer = await request("POST", `/api/ui/${path}`, body);
    if (answer.status !== 200) throw Object.assign(new Error(answer.body.error.message), answer.body.error);
    return answer.body;
  };
  const folders = async () => (await request("GET", "/api/folders")).body.folders;
  return {
    url: url.href,
    origin: url.origin,
    token,
    request,
    folders,
    folderId: async (path) => (await folders()).find((folder) => folder.path === path)?.id,
    call: (name, input = {}) => post(`call/${name}`, input),
    /** Applies an intent at once. */
    perform: (name, input = {}) => post(`intent/${name}`, { input, confirm: false }),
    preview: (name, input = {}) => post(`intent/${name}`, { input, confirm: true }),
  };
}
