import fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { daysAgo, note } from "../support/home";
import { createHome } from "../support/vitest";

const FILES = {
  "MEMORY.md": "- [A](a.md)\r\n",
  "a.md": note("a"),
  "img/plan.png": "\0png",
  ".obsidian/app.json": "{}",
};

function oldProject() {
  const home = createHome();
  const old = home.project("old");
  for (const [path, text] of Object.entries(FILES)) home.write(old.file(path), text, daysAgo(90));
  const to = home.path("code/new");
  return { home, old, to, target: join(home.slugDir(to), "memory") };
}

describe("move", () => {
  test.each(["after", "before"])("takes every file, with its bytes and mtime, %s the rename", (when) => {
    const { home, old, to, target } = oldProject();
    const transcript = home.write(join(home.slugDir(old.dir), "talk.jsonl"), "{}\n");
    if (when === "after") fs.renameSync(old.dir, to);
    const files = home.snapshot(old.memory);
    const everything = home.snapshot();

    expect(home.json("move", old.dir, to, "--dry-run").files).toHaveLength(8);
    expect(home.snapshot()).toEqual(everything);
    expect(home.run("move", old.dir, to).status).toBe(0);
    expect(home.snapshot(target)).toEqual(files);
    expect([old.memory, transcript].map(home.exists)).toEqual([false, true]);
    expect(home.run("undo").status).toBe(0);
    expect(home.snapshot()).toEqual(everything);
  });

  test.skipIf(process.platform === "win32")(
    "keeps a private folder private and an empty sub-folder, also on undo",
    () => {
      const { home, old, to, target } = oldProject();
      const shapeOf = (dir) => [dir, join(dir, "drafts")].map((path) => fs.statSync(path).mode & 0o777);
      fs.mkdirSync(old.file("drafts"), 0o750);
      fs.chmodSync(old.memory, 0o700);
      home.run("move", old.dir, to);
      expect([shapeOf(target), home.exists(old.memory)]).toEqual([[0o700, 0o750], false]);
      home.run("undo");
      expect([shapeOf(old.memory), home.exists(target)]).toEqual([[0o700, 0o750], false]);

      // Claude leaves an empty folder wherever it starts.
      fs.mkdirSync(target, { recursive: true, mode: 0o755 });
      home.run("move", old.dir, to);
      expect(shapeOf(target)).toEqual([0o700, 0o750]);
      home.run("undo");
      expect([fs.statSync(target).mode & 0o777, fs.readdirSync(target)]).toEqual([0o755, []]);
    },
  );

  test("a note's history and the trash follow the move", async () => {
    const { home, old, to, target } = oldProject();
    home.write(old.file("b.md"), note("b"));
    home.run("snapshot");
    fs.rmSync(old.file("b.md"));
    home.write(old.file("a.md"), "Second version.\n");
    home.run("snapshot");
    fs.renameSync(old.dir, to);
    home.run("move", old.dir, to);
    const server = await home.serve();

    const file = join(target, "a.md");
    const { rows } = await server.call("activity", { file });
    expect(rows.map(({ summary }) => summary.split(" ")[0])).toEqual(["Move", "Edit"]);
    const [{ diff }] = (await server.call("changeDetails", { changeId: rows[1].id, file })).files;
    await server.perform("restoreVersion", { changeId: rows[1].id, file: diff.file, side: "before" });
    await server.perform("restoreFromTrash", { items: (await server.call("trash", {})).rows });
    expect(["a.md", "b.md"].map((name) => home.read(join(target, name)))).toEqual([note("a"), note("b")]);
    expect([home.exists(old.memory), (await server.call("trash", {})).rows]).toEqual([false, []]);
  });

  test("has nothing to do for a renamed project whose own setting names its folder", () => {
    const home = createHome();
    const { dir } = home.project("new");
    home.write("code/new/.claude/settings.local.json", '{"autoMemoryDirectory":"~/synced"}');
    home.write("synced/a.md", note("a"));
    const before = home.snapshot();
    const { status, stderr } = home.run("move", home.path("code/old"), dir);
    expect([status, stderr]).toEqual([0, expect.stringContaining("so nothing moves")]);
    expect(home.snapshot()).toEqual(before);
  });

  test("goes to the main repository for a sub-folder, and merges with what is there", () => {
    const { home, old } = oldProject();
    const live = home.project("live", { "a.md": "Mine." });
    home.write("code/live/src/x.ts", "");
    expect(home.run("move", old.memory, join(live.dir, "src")).stderr).toContain("kept as a-merged.md");
    expect(home.read(live.file("a-merged.md"))).toBe(note("a"));
    expect(home.json("context", live.dir).index).toBe("- [A](a-merged.md)\n- [a](a.md) — Mine.");
  });

  test("changes nothing when the new name has the same slug", () => {
    const home = createHome();
    const { dir } = home.project("my_app", { "a.md": "a" });
    expect(home.json("move", dir, home.path("code/my-app")).files).toEqual([]);
  });

  test("refuses a project with no memory, a file as TO, and a folder that a repository names", () => {
    const { home, old, to } = oldProject();
    home.write("code/docs/MEMORY.md", "");
    home.write("code/docs/main.py", "");
    const namedMemory = dirname(home.write("code/memory/README.md", ""));
    home.git(namedMemory, "init");
    home.write("code/new/.claude/settings.json", JSON.stringify({ autoMemoryDirectory: "~/elsewhere" }));
    home.git(to, "init");
    home.git(to, "add", ".");
    const before = home.snapshot();
    for (const [from, into, message] of [
      [home.path("code/docs"), to, "neither a memory folder"],
      [namedMemory, to, "neither a memory folder"],
      [old.dir, home.path("code/docs/main.py"), "is not a directory"],
      [old.dir, to, "have not trusted"],
    ]) {
      expect(home.run("move", from, into)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
    expect(home.snapshot()).toEqual(before);
  });

  test("keeps a note that the destination only links to", () => {
    const { home, old } = oldProject();
    const live = home.project("live", { "b.md": "b" });
    fs.symlinkSync(old.file("a.md"), live.file("a.md"));
    expect(home.run("move", old.dir, live.dir).status).toBe(0);
    expect(home.read(live.file("a.md"))).toBe(note("a"));
  });
});

describe("two homes that link to one folder", () => {
  function sharing() {
    const here = createHome();
    const there = createHome();
    const shared = dirname(there.write("sync/app/a.md", note("a"), daysAgo(9)));
    const [mine, theirs] = [here, there].map((home) => home.project("app"));
    for (const { memory } of [mine, theirs]) fs.symlinkSync(shared, memory);
    fs.renameSync(mine.dir, here.path("code/new"));
    const before = there.snapshot();
    const expectUntouched = () => {
      expect(there.snapshot()).toEqual(before);
      expect(there.json("context", theirs.dir).index).toContain("(a.md)");
    };
    return { here, shared, mine, to: here.path("code/new"), expectUntouched };
  }

  test("move takes only the link", () => {
    const { here, shared, mine, to, expectUntouched } = sharing();
    expect(here.run("move", mine.dir, to).status).toBe(0);
    expect(fs.realpathSync(join(here.slugDir(to), "memory"))).toBe(shared);
    expect(here.exists(mine.memory)).toBe(false);
    expectUntouched();
    expect(here.run("undo").status).toBe(0);
    expect(fs.realpathSync(mine.memory)).toBe(shared);
    expectUntouched();
  });

  test("a merge copies", () => {
    const { here, mine, to, expectUntouched } = sharing();
    const { file } = here.project("new", { "b.md": "b" });
    expect(here.run("move", mine.dir, to).status).toBe(0);
    expect(here.read(file("a.md"))).toBe(note("a"));
    expectUntouched();
  });

  test("delete removes only the link, and never in bulk", async () => {
    const { here, shared, mine, expectUntouched } = sharing();
    const other = here.project("other", { "a.md": "a" });
    fs.rmSync(other.dir, { recursive: true });
    const server = await here.serve();
    const folderIds = await Promise.all([shared, other.memory].map(server.folderId));
    await expect(server.perform("deleteFolders", { folderIds })).rejects.toThrow("cannot be part of a bulk action");
    await server.perform("deleteFolders", { folderIds: folderIds.slice(0, 1) });
    expect(here.exists(mine.memory)).toBe(false);
    expectUntouched();
  });
});
