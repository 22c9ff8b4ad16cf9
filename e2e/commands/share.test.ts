import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { BIN, note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const CONTAINER = "/workspaces/shop";
const isPosix = process.platform !== "win32";

function siblings() {
  const home = createHome();
  const api = home.project("api", { "MEMORY.md": "- [A](a.md)\n", "a.md": note("a"), "both.md": "Ours.\n" });
  const web = home.project("web", { "MEMORY.md": "- [W](sub/w.md)\n", "sub/w.md": note("w"), "both.md": "Theirs.\n" });
  fs.mkdirSync(web.file("empty"));
  fs.chmodSync(web.memory, 0o700);
  return { home, api, web };
}

/** Every file, directory and link under the config directory, with no link followed. */
function layout(home, dir = home.config) {
  return fs.readdirSync(dir).flatMap((name) => {
    const path = join(dir, name);
    const stats = fs.lstatSync(path);
    if (stats.isSymbolicLink()) return [`${path} -> ${fs.readlinkSync(path)}`];
    if (stats.isDirectory()) return [`${path} ${stats.mode}`, ...layout(home, path)];
    return [`${path} ${stats.mode} ${Math.floor(stats.mtimeMs)} ${home.read(path)}`];
  });
}

test.runIf(isPosix)("sharing merges once, both paths load one folder, and each step can be undone and redone", () => {
  const { home, api, web } = siblings();
  const apart = layout(home);
  expect(home.run("move", api.dir, web.dir, "--share", "--dry-run").status).toBe(0);
  expect(layout(home)).toEqual(apart);

  expect(home.json("move", api.dir, web.dir, "--share").notices.join()).toContain("claude project purge");
  for (const { dir } of [api, web]) expect(home.json("context", dir).index).toMatch(/a\.md.*sub\/w\.md/s);
  expect(["both.md", "both-merged.md"].map((name) => home.read(web.file(name)))).toEqual(["Ours.\n", "Theirs.\n"]);
  expect(home.json("move", api.dir, web.dir, "--share").files).toEqual([]);
  expect(home.json("move", web.dir, api.dir, "--share").files).toEqual([]);
  const shared = layout(home);

  const undone = home.json("undo").change;
  expect(layout(home)).toEqual(apart);
  home.json("undo", undone);
  expect(layout(home)).toEqual(shared);

  const files = home.snapshot(api.memory);
  home.json("move", web.dir, api.dir, "--unshare");
  expect(fs.lstatSync(web.memory).isDirectory()).toBe(true);
  expect([home.snapshot(api.memory), home.snapshot(web.memory)]).toEqual([files, files]);
  expect(home.exists(web.file("empty"))).toBe(true);
  expect(home.run("move", web.dir, api.dir, "--unshare").stderr).toContain("do not share a memory");
  home.json("undo");
  expect(layout(home)).toEqual(shared);
});

test.runIf(isPosix)(
  "a container's path shares it under any mount, and it is not lost while that may live",
  async () => {
    const { home, api } = siblings();
    home.json("move", api.dir, CONTAINER, "--share");
    const mounted = home.path("mounted");
    const link = join(home.slugDir(CONTAINER), "memory");
    fs.renameSync(home.config, mounted);
    expect(home.read(join(link.replace(home.config, mounted), "a.md"))).toBe(note("a"));
    fs.renameSync(mounted, home.config);

    fs.rmSync(api.dir, { recursive: true });
    const server = await home.serve();
    const { folders, shared } = await server.call("stranded");
    expect([folders, shared.map(({ paths }) => paths)]).toEqual([[], [[api.dir, CONTAINER]]]);
    expect(home.json("check").findings.map(({ rule }) => rule)).not.toContain("missing-project");

    await server.perform("endSharing", { folderId: shared[0].folderId });
    expect(fs.lstatSync(link).isDirectory()).toBe(true);
    expect((await server.call("trash")).rows).toEqual([]);
  },
);

test.runIf(isPosix)(
  "undoing a share after later writes gives the other path its own folder, and keeps those writes",
  () => {
    const { home, api, web } = siblings();
    const own = home.snapshot(web.memory);
    home.json("move", api.dir, web.dir, "--share");
    home.write(web.file("later.md"), note("later"));
    fs.appendFileSync(web.file("MEMORY.md"), "- [Later](later.md)\n");
    home.json("undo");
    expect([fs.lstatSync(web.memory).isDirectory(), home.snapshot(web.memory)]).toEqual([true, own]);
    expect(["MEMORY.md", "later.md"].map((name) => home.read(api.file(name)))).toEqual([
      "- [A](a.md)\n- [Later](later.md)\n",
      note("later"),
    ]);
  },
);

test.runIf(isPosix).for(["api", "web"])("%s goes on sharing after it is renamed", async (name) => {
  const { home, api, web } = siblings();
  home.json("move", api.dir, web.dir, "--share");
  const shared = layout(home);
  const [renamed, other] = name === "api" ? [api, web] : [web, api];
  const dir = `${renamed.dir}-v2`;
  fs.renameSync(renamed.dir, dir);
  home.json("move", renamed.dir, dir);
  expect(fs.realpathSync(join(home.slugDir(dir), "memory"))).toBe(fs.realpathSync(other.memory));
  expect(home.exists(web.memory)).toBe(name === "api");
  const server = await home.serve();
  expect([(await server.call("stranded")).folders, (await server.call("trash")).rows]).toEqual([[], []]);
  home.json("undo");
  expect(layout(home)).toEqual(shared);
});

test.runIf(isPosix)("ending the sharing leaves the user's own link to their dotfiles", async () => {
  const { home, api, web } = siblings();
  const dotfiles = home.path("dotfiles");
  fs.renameSync(web.memory, dotfiles);
  fs.symlinkSync(dotfiles, web.memory);
  home.json("move", web.dir, api.dir, "--share");
  const server = await home.serve();
  await server.perform("endSharing", { folderId: await server.folderId(dotfiles) });
  expect([fs.realpathSync(web.memory), fs.realpathSync(api.memory)]).toEqual([dotfiles, api.memory]);
  expect(home.snapshot(api.memory)).toEqual(home.snapshot(dotfiles));
});

test.runIf(isPosix)("a project with no memory yet can share it", () => {
  const home = createHome();
  const app = home.project("app");
  const before = layout(home);
  home.json("move", app.dir, CONTAINER, "--share");
  expect(fs.realpathSync(join(home.slugDir(CONTAINER), "memory"))).toBe(app.memory);
  home.json("undo");
  expect(layout(home)).toEqual(before);
});

test.runIf(isPosix)("syncing one side says that the sharing ends", async () => {
  const { home, api, web } = siblings();
  home.json("move", api.dir, web.dir, "--share");
  const server = await home.serve();
  const { projects } = await server.call("syncOverview", { base: "" });
  const input = { base: "~/Sync", projects: [{ id: projects.find(({ name }) => name === "api").id }] };
  const { preview } = await server.preview("keepInSyncedFolder", input);
  expect(preview.notices.join()).toContain(`api stops sharing its memory with ${web.dir}`);
});

test.runIf(isPosix)("undoing the move that made a shared folder leaves no link that leads nowhere", () => {
  const { home, api } = siblings();
  const app = home.project("app");
  const { change } = home.json("move", api.dir, app.dir);
  home.json("move", app.dir, CONTAINER, "--share");
  home.json("undo", change);
  expect(fs.readdirSync(join(home.slugDir(CONTAINER), "memory"))).toEqual([]);
  expect(home.read(api.file("a.md"))).toBe(note("a"));
});

test.runIf(isPosix)("nothing changes when the other folder cannot be emptied", async () => {
  const { home, api, web } = siblings();
  const server = await home.serve();
  const input = { folderId: await server.folderId(api.memory), to: web.dir, share: true };
  const { planId } = await server.preview("reconnect", input);
  home.write(web.file("sub/late.md"), "Written after the preview.\n");
  const before = layout(home);
  expect((await server.request("POST", `/api/ui/apply/${planId}`, {})).body.error.code).toBe("conflict");
  expect(layout(home)).toEqual(before);

  home.write(web.file(".git/HEAD"), "");
  expect(home.run("move", api.dir, web.dir, "--share").stderr).toContain("it is a git repository");
  home.write(join(web.dir, ".claude/settings.local.json"), '{"autoMemoryDirectory":"~/synced"}');
  expect(home.run("move", api.dir, web.dir, "--share").stderr).toContain("autoMemoryDirectory names");
});

test.runIf(isPosix).for(["--share", "--unshare"])(
  "a kill at each step of %s leaves the folders wholly before or after",
  { timeout: 240_000 },
  async (flag) => {
    const home = createHome();
    const api = home.project("api", { "a.md": "A.\n" });
    const web = home.project("web", { "sub/w.md": "W.\n" });
    fs.chmodSync(web.memory, 0o700);
    if (flag === "--unshare") home.json("move", api.dir, web.dir, "--share");
    const preload = fileURLToPath(new URL("../support/fault.cjs", import.meta.url));
    const runWith = (fault) =>
      spawnSync(process.execPath, ["--require", preload, BIN, "move", api.dir, web.dir, flag], {
        env: { ...home.env, ...fault },
      });
    const before = layout(home);
    runWith({ FAULT_LOG: home.path("calls") });
    const after = layout(home);
    home.json("undo");
    // Blobs that are stored already are not written again, so the calls are counted on a second run.
    runWith({ FAULT_LOG: home.path("calls") });
    home.json("undo");
    expect(after).not.toEqual(before);

    const calls = home.read("calls").trim().split("\n");
    const first = calls.findIndex((call) => !call.includes(home.state));
    const last = calls.findLastIndex((call) => !call.includes(home.state)) + 1;
    for (let position = first; position <= last; position++) {
      expect(runWith({ FAULT: "kill", FAULT_AT: String(position + 1) }).signal).toBe("SIGKILL");
      const workspace = openWorkspace(home);
      await workspace.recover();
      const isDone = workspace.notices.join().includes("finished");
      expect(layout(home), calls[position]).toEqual(isDone ? after : before);
      if (isDone) home.json("undo");
    }
  },
);
