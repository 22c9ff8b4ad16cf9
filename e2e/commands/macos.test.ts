import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createMacHome } from "@/e2e/support/mac-home";
import { openWorkspace } from "@/e2e/support/vitest";
import { planUndo } from "@/lib/actions/activity/undo";
import { renameNote } from "@/lib/changes/notes/rename-note";
import { saveFile } from "@/lib/changes/save/save-file";
import { reachOf } from "@/lib/memory/index/reach";
import { findLost } from "../../lib/disk/lost/find-lost";

const FINDERS = "diário".normalize("NFD");

/** A project whose name Finder stored, with memory under the slug of each given Unicode form. */
function diary(...forms) {
  const home = createMacHome();
  const dir = home.path(join("code", FINDERS));
  fs.mkdirSync(dir, { recursive: true });
  const memoryOf = (form) => join(home.slugDir(dir.normalize(form)), "memory");
  for (const form of forms) home.write(join(memoryOf(form), "MEMORY.md"), `- In ${form}\n`, daysAgo(30));
  return { home, dir, memoryOf };
}

describe.skipIf(process.platform === "win32")(
  "on a simulated macOS (Windows and Wine have no Unix paths for it)",
  () => {
    test("a name is found in any spelling, and keeps the one it was given", () => {
      const home = createMacHome();
      home.write(`${FINDERS}/a.md`, "one");
      home.write("diário/A.MD", "two");
      expect(fs.readdirSync(home.dir)).toEqual([FINDERS]);
      expect(home.read("DIÁRIO/a.md")).toBe("two");
      expect(fs.realpathSync.native(home.path("diário/A.md"))).toBe(home.path(`${FINDERS}/a.md`));
      fs.renameSync(home.path("diário/a.md"), home.path("diário/A.md"));
      expect(fs.readdirSync(home.path("diário"))).toEqual(["A.md"]);
    });

    test.for(["NFC", "NFD"])("a project that Finder named loads the folder with the %s slug", (form) => {
      const { home, dir, memoryOf } = diary(form);
      const workspace = openWorkspace(home);
      const { projects, folders } = workspace.model;
      expect(folders.map(({ path }) => path)).toEqual([memoryOf(form)]);
      expect(projects).toMatchObject([{ root: dir, leftover: false, loadsFolderId: folders[0].id }]);
      expect(findLost(workspace)).toEqual([]);
      expect(home.json("context", dir.normalize("NFC")).index).toBe(`- In ${form}`);
    });

    test("with both slugs, the composed one loads and the other is in doubt until it is merged", () => {
      const { home, dir, memoryOf } = diary("NFC", "NFD");
      expect(home.json("context", dir).index).toBe("- In NFC");
      const doubt = expect.stringContaining("may still load");
      expect(findLost(openWorkspace(home))).toMatchObject([{ cause: "twin", belongsTo: dir, doubt }]);
      home.json("move", memoryOf("NFD"), dir);
      expect(home.read(join(memoryOf("NFC"), "MEMORY.md"))).toBe("- In NFC\n- In NFD\n");
      expect(findLost(openWorkspace(home))).toEqual([]);
    });

    test("move fills the folder that the client reads, and finds it again after a rename", () => {
      const { home, dir, memoryOf } = diary();
      const old = home.project("old", { "MEMORY.md": "- A fact\n" });
      home.json("move", old.dir, dir);
      home.json("move", dir, dir.normalize("NFC"));
      expect(home.read(join(memoryOf("NFC"), "MEMORY.md"))).toBe("- A fact\n");
      fs.renameSync(dir, home.path("code/new"));
      home.json("move", dir, home.path("code/new"));
      expect(home.json("context", home.path("code/new")).index).toBe("- A fact");
    });
  },
);

describe("where case is ignored", () => {
  function app(files) {
    const home = createMacHome();
    const project = home.project("app", files);
    const workspace = openWorkspace(home);
    const change = (intent) => workspace.apply(workspace.plan((plan) => intent(plan, workspace.model.folders[0])));
    return { home, ...project, workspace, change };
  }

  test("a rename may change only the case, and is undone", async () => {
    const { home, memory, file, workspace, change } = app({ "MEMORY.md": "- [Api](api.md)\n", "api.md": note("x") });
    const before = home.snapshot(memory);
    const renamed = await change((plan, folder) => renameNote(plan, folder, "api.md", { path: "API.md" }));
    expect(fs.readdirSync(memory).sort()).toEqual(["API.md", "MEMORY.md"]);
    expect([home.read(file("API.md")), home.read(file("MEMORY.md"))]).toEqual([note("x"), "- [Api](API.md)\n"]);
    expect(workspace.model.folders[0].notes.map(({ path }) => path)).toEqual(["API.md"]);
    await workspace.apply(planUndo(workspace, renamed.id));
    expect(home.snapshot(memory)).toEqual(before);
  });

  test("no rename or new note replaces a note that is named in another case", async () => {
    const { home, memory, change } = app({ "a.md": note("a"), "b.md": note("b") });
    const before = home.snapshot(memory);
    const rename = (plan, folder) => renameNote(plan, folder, "a.md", { path: "B.md" });
    await expect(change(rename)).rejects.toMatchObject({ code: "conflict" });
    const create = (plan, folder) => saveFile(plan, folder, "B.md", "New.", null);
    await expect(change(create)).rejects.toMatchObject({ code: "conflict" });
    expect(home.snapshot(memory)).toEqual(before);
  });

  test("an index named memory.md is changed under that name", async () => {
    const { home, memory, file, change } = app({ "memory.md": "- [Api](api.md)\n", "api.md": note("x") });
    await change((plan, folder) => renameNote(plan, folder, "api.md", { path: "routes.md" }));
    expect(fs.readdirSync(memory).sort()).toEqual(["memory.md", "routes.md"]);
    expect(home.read(file("memory.md"))).toBe("- [Api](routes.md)\n");
  });

  test("a link in another case is alive, and follows a rename", async () => {
    const { home, file, change } = app({
      "MEMORY.md": "- [Api](Deep/API.md) — the routes\n",
      "deep/api.md": note("x"),
    });
    const rules = home.json("check").findings.map(({ rule }) => rule);
    expect(rules.filter((rule) => ["dead-link", "unindexed-note"].includes(rule))).toEqual([]);
    await change((plan, folder) => renameNote(plan, folder, "deep/api.md", { path: "routes.md" }));
    expect(home.read(file("MEMORY.md"))).toBe("- [Api](routes.md) — the routes\n");
  });
});

test("where case is ignored, memory.md is the index, is repaired in place and moves as one", () => {
  const home = createMacHome();
  const index = "- [A](a.md) — a hook\n";
  const labels = () => [...reachOf(openWorkspace(home).model.folders[0]).values()].map(({ reach }) => reach);
  const app = home.project("app", { "memory.md": index, "a.md": note("a"), "b.md": note("b") });
  expect(home.json("context", app.dir).index).toBe(index.trim());
  expect(labels()).toEqual(["loads", "none"]);
  home.run("check", "--fix");
  expect(labels()).toEqual(["loads", "loads"]);
  expect(fs.readdirSync(app.memory).sort()).toEqual(["a.md", "b.md", "memory.md"]);
  const other = home.project("other", { "MEMORY.md": "- Its own\n" });
  home.run("move", app.dir, other.dir);
  expect(fs.readdirSync(other.memory).sort()).toEqual(["MEMORY.md", "a.md", "b.md"]);
  expect(home.json("context", other.dir).index).toContain("- [A](a.md) — a hook");
});
