import fs from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import { sha256 } from "@/lib/disk/files/look";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { listTrash } from "@/lib/disk/history/trash";
import { atOnce } from "@/lib/memory/util/steps";
import { alarmsIn, newChanges } from "./news";
import { restorePlan } from "./restore";
import { planUndo } from "./undo";

const INDEX = "# Memory\n\n- [A](a.md) — first\n- [B](b.md) — my own hook\n- [C](c.md) — last\n";

async function shop(index = INDEX) {
  const home = createHome();
  const files = { "MEMORY.md": index, "a.md": note("a"), "b.md": note("b"), "c.md": note("c") };
  const { file } = home.project("shop", files);
  const workspace = openWorkspace(home);
  const outside = (changes) => {
    for (const [name, text] of Object.entries(changes))
      text === null ? fs.rmSync(file(name)) : home.write(file(name), text);
    workspace.rescan();
    return recordOutsideChanges(workspace);
  };
  await outside({});
  const restoreTrash = () => workspace.apply(restorePlan(workspace, listTrash(workspace.history)));
  const alarms = () => atOnce(alarmsIn(workspace, newChanges(workspace)));
  return { home, workspace, file, outside, restoreTrash, alarms, read: (name) => home.read(file(name)) };
}

test.for(["a", "b", "c"])("%s.md gets its own entry back in an index that changed since", async (name) => {
  const { outside, restoreTrash, read } = await shop();
  const rest = INDEX.replace(new RegExp(`.*${name}\\.md.*\n`), "");
  await outside({ [`${name}.md`]: null, "MEMORY.md": rest });
  await outside({ "MEMORY.md": `${rest}- A newer fact\n` });
  await restoreTrash();
  expect([read(`${name}.md`), read("MEMORY.md")]).toEqual([note(name), `${INDEX}- A newer fact\n`]);
});

test("an index lost with its notes comes back byte for byte, though it did not list them all", async () => {
  const index = "- [A](a.md) — first\r\n";
  const { workspace, outside, restoreTrash, read } = await shop(index);
  await outside({ "MEMORY.md": null, "a.md": null, "b.md": null, "c.md": null });
  await restoreTrash();
  expect([read("MEMORY.md"), read("b.md"), listTrash(workspace.history)]).toEqual([index, note("b"), []]);
});

test("reverting the deletion of a note that had no entry leaves the index alone", async () => {
  const { workspace, outside, read } = await shop("- [A](a.md)\n");
  const [{ id }] = await outside({ "b.md": null });
  await workspace.apply(planUndo(workspace, id));
  expect([read("MEMORY.md"), read("b.md")]).toEqual(["- [A](a.md)\n", note("b")]);
});

test("a change that stands undone says so, with the way to redo it", async () => {
  const { workspace, outside } = await shop();
  const [{ id }] = await outside({ "b.md": null });
  const undo = await workspace.apply(planUndo(workspace, id));
  expect(() => planUndo(workspace, id)).toThrow(`already undone. To redo it, undo ${undo.id}.`);
});

test("a restore overwrites nothing that took the place since", async () => {
  const { workspace, outside, restoreTrash, read } = await shop();
  await outside({ "b.md": null, "MEMORY.md": null });
  await outside({ "b.md": "Another", "MEMORY.md": "- A newer fact\n" });
  await restoreTrash();
  expect([read("b.md"), read("b-restored.md")]).toEqual(["Another", note("b")]);
  for (const line of [...INDEX.split("\n"), "A newer fact", "(b-restored.md)"])
    expect(read("MEMORY.md")).toContain(line);
  expect(listTrash(workspace.history)).toEqual([]);
});

test("reverting a new note takes its entry too, unless the note changed since", async () => {
  const { home, file, workspace, outside, read } = await shop();
  const changes = await outside({ "d.md": "New", "MEMORY.md": `${INDEX}- [D](d.md)\n` });
  const { id } = changes.find(({ summary }) => summary === "Create d.md");
  await outside({ "d.md": "Newer" });
  expect(() => planUndo(workspace, id)).toThrow("d.md has been edited since it was created");
  await outside({ "d.md": "New" });
  await workspace.apply(planUndo(workspace, id));
  expect([home.exists(file("d.md")), read("MEMORY.md")]).toEqual([false, INDEX]);
});

test("a write that reverses the user's edit raises the alarm, and one that adds to it does not", async () => {
  const { workspace, file, outside, alarms, read } = await shop();
  const mine = note("a", { body: "Use pnpm." });
  await workspace.apply(workspace.plan((plan) => plan.save(file("a.md"), mine) ?? "Edit"));
  await outside({ "a.md": `${mine}More.\n` });
  expect(alarms().reversed).toEqual([]);
  await outside({ "a.md": note("a", { modified: "2031-01-01" }) });
  await workspace.apply(restorePlan(workspace, alarms().reversed));
  expect([read("a.md"), alarms().reversed]).toEqual([`${mine}More.\n`, []]);
});

test("one deletion is no mass loss, but an index cut to a stub is", async () => {
  const long = `${INDEX}${Array.from({ length: 8 }, (_, i) => `- Fact number ${i}\n`).join("")}`;
  const { workspace, outside, alarms, read } = await shop(long);
  await outside({ "a.md": null });
  expect(alarms().lost).toEqual([]);
  await outside({ "MEMORY.md": "# Memory\n\n" });
  await workspace.apply(restorePlan(workspace, alarms().lost));
  expect([read("MEMORY.md"), read("a.md")]).toEqual([long, note("a")]);
});

test("a project directory that was deleted whole comes back", async () => {
  const { home, file, workspace, outside, alarms } = await shop();
  const original = home.snapshot();
  fs.rmSync(dirname(dirname(file("a.md"))), { recursive: true });
  await outside({});
  await workspace.apply(restorePlan(workspace, alarms().lost));
  expect(home.snapshot()).toEqual(original);
  expect(workspace.model.folders.flatMap(({ notes }) => notes)).toHaveLength(3);
});

test("a note that only a transcript shows is brought back, with an entry", async () => {
  const { file, workspace, restoreTrash, read } = await shop();
  const { history } = workspace;
  const bytes = Buffer.from(note("gone"));
  const after = history.keeper({ flush: false })({ bytes, version: sha256(bytes), mtimeMs: 1e12, mode: 0o644 });
  const files = [{ file: file("gone.md"), before: "unknown", after }];
  history.save({ id: "past", at: new Date(1e12).toISOString(), by: "claude", summary: "Edit gone.md", files });
  expect([listTrash(history)[0].onlyInTranscript, newChanges(workspace)]).toEqual([true, []]);
  await restoreTrash();
  expect([read("gone.md"), fs.statSync(file("gone.md")).mtime.getTime()]).toEqual([note("gone"), 1e12]);
  expect([read("MEMORY.md"), listTrash(history)]).toEqual([`${INDEX}- [gone](gone.md) — About gone\n`, []]);
});

test("undo gives back the same bytes and mtimes, and so does redo", { timeout: 60_000 }, async () => {
  const { home, file, workspace } = await shop();
  const writes = fc.dictionary(
    fc.constantFrom("a.md", "MEMORY.md", "sub/d.md"),
    fc.option(fc.uint8Array(), { freq: 3 }),
  );
  const property = fc.asyncProperty(writes, async (contents) => {
    const before = home.snapshot();
    const plan = workspace.plan((builder) => {
      for (const [name, bytes] of Object.entries(contents)) {
        if (bytes) builder.put(file(name), { bytes, mtimeMs: "now" });
        else if (builder.exists(file(name))) builder.remove(file(name));
      }
      return "Scramble";
    });
    const change = await workspace.apply(plan);
    if (!change) return;
    const after = home.snapshot();
    const undo = await workspace.apply(planUndo(workspace, change.id));
    expect(home.snapshot()).toEqual(before);
    await workspace.apply(planUndo(workspace, undo.id));
    expect(home.snapshot()).toEqual(after);
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a link that shared its line returns to that line", async () => {
  const index = "- [A](a.md), [B](b.md) — both\n- [C](c.md)\n";
  const { outside, restoreTrash, read } = await shop(index);
  await outside({ "a.md": null, "MEMORY.md": "- [B](b.md) — both\n- [C](c.md)\n" });
  await restoreTrash();
  expect(read("MEMORY.md")).toBe(index);
});

test("an entry that was in a sub-index returns there, and a hidden file comes back with none", async () => {
  const index = "- [Old](MEMORY-old.md)\n- [C](c.md)\n";
  const older = "## Old\n- [A](a.md) — first\n- [B](b.md) — second\n";
  const { workspace, file, outside, restoreTrash, read } = await shop(index);
  await outside({ "MEMORY-old.md": older, ".keep": "x" });
  await workspace.apply(
    workspace.plan((plan) => {
      plan.remove(file(".keep"));
      return deleteNotes(plan, workspace.model.folders[0], ["a.md"]);
    }),
  );
  await restoreTrash();
  expect(["MEMORY.md", "MEMORY-old.md", ".keep"].map(read)).toEqual([index, older, "x"]);
});

test("a link whose shared line was reworded returns under the same heading", async () => {
  const { outside, restoreTrash, read } = await shop("## Sandbox\n- [A](a.md), [B](b.md) — all\n");
  await outside({ "a.md": null, "MEMORY.md": "## Sandbox\n- [B](b.md) — reworded\n" });
  await restoreTrash();
  expect(read("MEMORY.md")).toBe("## Sandbox\n- [B](b.md) — reworded\n- [a](a.md) — About a\n");
});
