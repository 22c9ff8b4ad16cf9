import fs from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { addSource, listSources, removeSource, suggestConfigDirs } from "@/lib/disk/backup/sources";
import { note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const FILES = { "MEMORY.md": "- [A](a.md) — first\n", "a.md": note("a"), "img/x.png": "\0\x01" };
const SETTINGS = "code/app/.claude/settings.local.json";

async function dashboardOn(home) {
  const server = await home.serve();
  const ids = async () => (await server.call("syncOverview", { base: "" })).projects.map(({ id }) => id);
  return {
    server,
    sync: async (base = "~/Sync") =>
      server.perform("keepInSyncedFolder", { base, projects: (await ids()).map((id) => ({ id })) }),
    back: async (keepCopy) => server.perform("leaveSyncedFolder", { projectIds: await ids(), keepCopy }),
  };
}

test.each([null, '\ufeff{\r\n\t"permissions": {"allow":[ "Bash(ls)" ]},\r\n\t"n": 1.50\r\n}'])(
  "there and back leaves every byte as it was, with the settings %j",
  async (settings) => {
    const home = createHome();
    const app = home.project("app", FILES);
    if (settings) home.write(SETTINGS, settings);
    const before = home.snapshot(app.memory);
    const { sync, back } = await dashboardOn(home);

    await sync();
    expect(home.snapshot(home.path("Sync/app"))).toEqual(before);
    expect(home.exists(app.memory)).toBe(false);
    const line = '"autoMemoryDirectory": "~/Sync/app"';
    expect(home.read(SETTINGS)).toBe(settings?.replace('"perm', `${line},\r\n\t"perm`) ?? `{\n  ${line}\n}\n`);
    expect((await sync()).changeId).toBeNull();

    await back(false);
    expect(home.snapshot(app.memory)).toEqual(before);
    expect(home.exists("Sync/app")).toBe(false);
    expect(home.exists(SETTINGS) ? home.read(SETTINGS) : null).toBe(settings);
  },
);

test("a synced folder whose setting went with the checkout is lost and found, and is backed up", async () => {
  const home = createHome();
  home.project("app", FILES);
  home.write(".claude/.claude.json", JSON.stringify({ projects: { [home.path("code/app")]: {} } }));
  const { server, sync, back } = await dashboardOn(home);
  const causes = async () => (await server.call("stranded")).folders.map(({ cause, doubt }) => [cause, Boolean(doubt)]);
  await sync();
  expect(await causes()).toEqual([]);

  fs.rmSync(home.path(SETTINGS));
  await server.call("sync", { cursor: null, rescan: true });
  expect(await causes()).toEqual([["setting-gone", true]]);
  expect(home.json("backup", home.path("all.zip")).files).toBe(3);
  await sync();
  await back(true);
  expect(await causes()).toEqual([]);
});

test("syncing again puts a note edited since in place of the copy that was left there", async () => {
  const home = createHome();
  const app = home.project("app", FILES);
  const { sync, back } = await dashboardOn(home);
  await sync();
  await back(true);
  home.write(app.file("a.md"), "Edited here.\n");
  await sync();
  expect([home.read("Sync/app/a.md"), home.exists("Sync/app/a-merged.md")]).toEqual(["Edited here.\n", false]);
});

test("a second machine takes the longer name that the first one chose", async () => {
  const home = createHome();
  home.project("app", FILES);
  home.write("Sync/code-app/b.md", note("b"));
  await (await dashboardOn(home)).sync();
  expect(fs.readdirSync(home.path("Sync"))).toEqual(["code-app"]);
});

test("a renamed project still loads its synced folder, which is never said to have lost its setting", async () => {
  const home = createHome();
  const { dir } = home.project("app", FILES);
  const { server, sync } = await dashboardOn(home);
  const causes = async () => {
    await server.call("sync", { cursor: null, rescan: true });
    return (await server.call("stranded")).folders.map(({ cause, doubt }) => [cause, Boolean(doubt)]);
  };
  await sync();
  fs.renameSync(dir, home.path("code/store"));
  expect(await causes()).toEqual([]);
  fs.renameSync(home.path("code/store"), home.path("far-away"));
  expect(await causes()).toEqual([["unknown", true]]);
});

test("undoing a sync brings the memory back and leaves the other machine its copy", async () => {
  const home = createHome();
  const app = home.project("app", FILES);
  const before = home.snapshot(app.memory);
  await (await dashboardOn(home)).sync();
  home.write("Sync/app/a.md", "Edited on the other machine.\n");
  const synced = home.snapshot(home.path("Sync/app"));
  expect(home.json("undo").notices.join()).toMatch(/every other machine.*written since the sync/);
  expect([home.snapshot(app.memory), home.snapshot(home.path("Sync/app"))]).toEqual([before, synced]);
  expect(home.exists(SETTINGS)).toBe(false);
});

test("a fresh clone can be chosen, and joins the one unclaimed sub-folder of its name", async () => {
  const home = createHome();
  home.write("code/api/.git/HEAD", "");
  home.write("Sync/work-api/MEMORY.md", "- A fact\n");
  const server = await home.serve();
  const projects = [{ id: await server.call("addProjectToSync", { dir: "~/code/api" }) }];
  const notices = async () =>
    (await server.preview("keepInSyncedFolder", { base: "~/Sync", projects })).preview.notices.join("\n");

  home.write("Sync/home-api/MEMORY.md", "- Another\n");
  expect(await notices()).toContain("no project here uses home-api or work-api");
  fs.rmSync(home.path("Sync/home-api"), { recursive: true });
  expect(await notices()).toMatch(/work-api is taken to be api.*out of git/s);
  await server.perform("keepInSyncedFolder", { base: "~/Sync", projects });
  expect(home.json("context", home.path("code/api")).index).toBe("- A fact");
  const { folders } = await (await home.serve()).call("stranded");
  expect(folders).toEqual([]);
});

test("syncing warns where sub-folders and worktrees would not get the setting", async () => {
  const home = createHome();
  home.project("app", FILES);
  const server = await home.serve();
  const warns = async (id) => {
    const { preview } = await server.preview("keepInSyncedFolder", { base: "~/Sync", projects: [{ id }] });
    return preview.notices.join().includes("sub-folder or worktree");
  };
  expect(await warns(await server.call("addProjectToSync", { dir: "~/code/app" }))).toBe(process.platform === "win32");
  home.write(".git/HEAD", "");
  expect(await warns(await server.call("addProjectToSync", { dir: home.dir }))).toBe(true);
});

test("a second machine joins what is there, and can leave it in place", async () => {
  const home = createHome();
  const app = home.project("app", { "MEMORY.md": "- [B](b.md) — here\n", "b.md": note("b") });
  for (const [path, text] of Object.entries(FILES)) home.write(`Sync/app/${path}`, text);
  const { server, sync, back } = await dashboardOn(home);
  await sync();
  const projectIds = (await server.call("syncOverview", { base: "" })).projects.map(({ id }) => id);
  for (const keepCopy of [true, false]) {
    const { preview } = await server.preview("leaveSyncedFolder", { projectIds, keepCopy });
    expect(preview.notices.join().includes("every other machine")).toBe(!keepCopy);
  }
  expect(home.json("context", app.dir).index).toBe("- [A](a.md) — first\n- [B](b.md) — here");
  const shared = home.snapshot(home.path("Sync/app"));
  await back(true);
  expect([home.snapshot(app.memory), home.snapshot(home.path("Sync/app"))]).toEqual([shared, shared]);
});

test("syncing again names the notes that were deleted here and come back with the copy", async () => {
  const home = createHome();
  const app = home.project("app", { ...FILES, "b.md": note("b") });
  const { server, sync, back } = await dashboardOn(home);
  await sync();
  await back(true);
  const path = `/api/folders/${await server.folderId(app.memory)}/files/b.md`;
  await server.request("DELETE", path, { version: (await server.request("GET", path)).body.version });
  const { projects } = await server.call("syncOverview", { base: "" });
  const { preview } = await server.preview("keepInSyncedFolder", { base: "~/Sync", projects });
  expect(preview.notices.join("\n")).toMatch(/Deleted here.* again: b\.md\./);
});

test("projects of one name get a sub-folder each", async () => {
  const home = createHome();
  for (const name of ["work/api", "play/api"]) home.project(name, { "a.md": name });
  await (await dashboardOn(home)).sync();
  expect([home.read("Sync/work-api/a.md"), home.read("Sync/play-api/a.md")]).toEqual(["work/api", "play/api"]);
});

test("a folder that is reached by a link stays, for the other home that uses it", async () => {
  const home = createHome();
  const app = home.project("app");
  fs.symlinkSync(dirname(home.write("shared/a.md", "A.")), app.memory);
  await (await dashboardOn(home)).sync();
  expect([home.read("shared/a.md"), home.read("Sync/app/a.md")]).toEqual(["A.", "A."]);
});

test("a note that another folder links to stays for it", async () => {
  const home = createHome();
  const app = home.project("app", FILES);
  const agent = dirname(home.write(".claude/agent-memory/bot/MEMORY.md", "- [A](a.md)\n"));
  fs.symlinkSync(app.file("a.md"), `${agent}/a.md`);
  await (await dashboardOn(home)).sync();
  expect([home.read(`${agent}/a.md`), home.read("Sync/app/a.md")]).toEqual([FILES["a.md"], FILES["a.md"]]);
});

test.each([
  ["a linked directory", /through a link/, (home) => fs.symlinkSync(home.config, home.path("code/app/.claude"))],
  [
    "a linked file",
    /through a link/,
    (home) => {
      fs.mkdirSync(home.path("code/app/.claude"));
      fs.symlinkSync(home.write(".claude/CLAUDE.md", "{}"), home.path(SETTINGS));
    },
  ],
  ["broken settings", /not valid JSON/, (home) => home.write(SETTINGS, "{ oops")],
  [
    "tracked settings",
    /Git tracks/,
    (home) => {
      home.git(home.path("code/app"), "init");
      home.git(home.path("code/app"), "add", "-f", home.write(SETTINGS, "{}"));
    },
  ],
  ["the project's own directory", /project's own directory/, () => {}, "~/code"],
])("refuses %s and changes nothing", async (_, cause, prepare, base = undefined) => {
  const home = createHome();
  home.project("app", FILES);
  prepare(home);
  const before = home.snapshot();
  await expect((await dashboardOn(home)).sync(base)).rejects.toThrow(cause);
  expect(home.snapshot()).toEqual(before);
});

test("other config directories are suggested, remembered and let go", () => {
  const home = createHome();
  home.write(".claude-work/agent-memory/bot/a.md", "A.");
  home.write(".claude-notes/todo.txt", "");
  home.write("mnt/c/Users/ana/.claude/CLAUDE.md", "Hi.");
  const work = home.path(".claude-work");
  const windows = home.path("mnt/c/Users/ana/.claude");
  const workspace = openWorkspace(home);
  expect(suggestConfigDirs(workspace, home.path("mnt"))).toEqual([work]);
  Object.assign(home.env, { WSL_DISTRO_NAME: "Debian" });
  expect(suggestConfigDirs(workspace, home.path("mnt"))).toEqual([work, windows]);

  addSource(workspace, { kind: "config", path: "~/.claude-work" });
  expect(() => addSource(workspace, { kind: "folder", path: "~" })).toThrow(/holds your home/);
  expect(listSources(workspace).at(-1)).toMatchObject({ path: work, added: true });
  expect(home.json("list").folders).toHaveLength(1);
  removeSource(workspace, work);
  expect(home.json("list").folders).toEqual([]);
});
