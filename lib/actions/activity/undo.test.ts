import fs from "node:fs";
import { expect, test } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { createNote } from "@/lib/changes/notes/create-note";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import { renameNote } from "@/lib/changes/notes/rename-note";
import { saveFields } from "@/lib/changes/save/save-file";
import { undoneIds } from "@/lib/changes/undo/undone";
import { planUndo } from "./undo";

const INDEX = "## Rules\n- [A](a.md) — first\n- [B](b.md) — second\n";
const NEW_NOTE = { name: "c", description: "third", type: "user", body: "Text." };

function setUp(files = {}) {
  const home = createHome();
  const project = home.project("app", { "MEMORY.md": INDEX, "a.md": note("a"), "b.md": note("b"), ...files });
  if (files["MEMORY.md"] === "") fs.rmSync(project.file("MEMORY.md"));
  const workspace = openWorkspace(home);
  const folder = () => workspace.model.folders[0];
  return {
    home,
    workspace,
    file: project.file,
    read: (path = "MEMORY.md") => home.read(project.file(path)),
    append: (text, path = "MEMORY.md") => fs.appendFileSync(project.file(path), text),
    change: async (intent) => (await workspace.apply(workspace.plan((plan) => intent(plan, folder())))).id,
    undo: async (...ids) => (await workspace.apply(planUndo(workspace, ...ids))).id,
  };
}

const save = (fields) => (plan, folder) =>
  saveFields(plan, folder, "a.md", fields, folder.notes.find(({ path }) => path === "a.md").version);

test("undo and redo keep a line that Claude added later, and only an untouched file gets its old date", async () => {
  const { file, read, append, change, undo } = setUp({ "MEMORY.md": INDEX.replaceAll("\n", "\r\n") });
  for (const path of ["MEMORY.md", "b.md"]) fs.utimesSync(file(path), daysAgo(90), daysAgo(90));
  const id = await change((plan, folder) => deleteNotes(plan, folder, ["b.md"]));
  append("- later\r\n");
  const undoId = await undo(id);
  expect(read()).toBe(`${INDEX}- later\n`.replaceAll("\n", "\r\n"));
  expect(["MEMORY.md", "b.md"].map((path) => fs.statSync(file(path)).mtime < daysAgo(89))).toEqual([false, true]);

  append("- even later\r\n");
  await undo(undoId);
  expect(read()).toBe("## Rules\r\n- [A](a.md) — first\r\n- later\r\n- even later\r\n");
});

test("a fit is taken back around what Claude added", async () => {
  const index = `## Old\n${Array.from({ length: 210 }, (_, i) => `- step ${i}\n`).join("")}\n${INDEX}`;
  const { workspace, read, append, change, undo } = setUp({ "MEMORY.md": index });
  const id = await change(fitIndex);
  append("- later\n");
  await undo(id);
  expect([read(), workspace.model.folders[0].notes.length]).toEqual([`${index}- later\n`, 2]);
});

test("a rename is taken back with the note's later edits", async () => {
  const { read, append, change, undo } = setUp();
  const id = await change((plan, folder) => renameNote(plan, folder, "a.md", { path: "z.md", name: "z" }));
  append("\nMore.\n", "z.md");
  await undo(id);
  expect([read(), read("a.md")]).toEqual([INDEX, `${note("a")}\nMore.\n`]);
});

test("an edit is taken back in a note that was renamed and added to since", async () => {
  const { read, append, change, undo } = setUp();
  const id = await change(save({ description: "changed" }));
  await change((plan, folder) => renameNote(plan, folder, "a.md", { path: "z.md" }));
  append("\nMore.\n", "z.md");
  await undo(id);
  expect(read("z.md")).toMatch(/description: About a\n.*\nMore\.\n$/s);
});

test("an index that we created keeps the other notes once Claude has added to it", async () => {
  const { read, append, change, undo } = setUp({ "MEMORY.md": "" });
  const id = await change((plan, folder) => createNote(plan, folder, NEW_NOTE));
  append("- later\n");
  await undo(id);
  expect(read().split("\n").sort()).toEqual(["", "- [a](a.md) — About a", "- [b](b.md) — About b", "- later"]);
});

test("several saves go back as one change", async () => {
  const { workspace, read, change, undo } = setUp();
  const first = await change(save({ description: "one" }));
  const second = await change(save({ description: "two" }));
  await undo(second, [first]);
  expect([read("a.md"), workspace.history.list().length]).toEqual([note("a"), 3]);
  expect([...undoneIds(workspace.history.list()).keys()]).toEqual([second, first]);
});

test.each([
  ["an edit to a note that we created", "c.md", (text) => `${text}More.\n`, "c.md has been edited"],
  ["a new link to it", "a.md", (text) => `${text}See [[c]].\n`, "a.md now links to c"],
  [
    "a line under a heading that we added",
    "MEMORY.md",
    (text) => text.replace("third\n", "third\n- later\n"),
    "at or under “User”",
  ],
  ["a rewording of our line", "MEMORY.md", (text) => text.replace("third", "3rd"), "at or under “User”"],
  ["a move of our line", "MEMORY.md", (text) => text.replace(/(- \[c.*?\n)(.*)/s, "$2$1"), "c — third"],
])("undo refuses, and writes nothing, after %s", async (_, path, edit, message) => {
  const { home, file, read, change, undo } = setUp();
  const id = await change((plan, folder) => createNote(plan, folder, NEW_NOTE));
  home.write(file(path), edit(read(path)), new Date(Date.now() + 2000));
  const before = home.snapshot();
  await expect(undo(id)).rejects.toThrow(message);
  expect(home.snapshot()).toEqual(before);
});

test("a link that led nowhere before our note existed does not block its undo", async () => {
  const { read, change, undo } = setUp({ "a.md": note("a", { body: "See [[c]]." }) });
  await undo(await change((plan, folder) => createNote(plan, folder, NEW_NOTE)));
  expect(read()).toBe(INDEX);
});

test.each([
  ["replaced its heading", "## Production\n- other\n", "## Rules\n- [B](b.md) — second\n\n## Production\n- other\n"],
  [
    "renamed its heading",
    "## Done\n- [A](a.md) — first\n",
    "## Rules\n- [B](b.md) — second\n\n## Done\n- [A](a.md) — first\n",
  ],
])("an entry comes back under its own heading after Claude %s", async (_, later, expected) => {
  const { home, file, read, change, undo } = setUp();
  const id = await change((plan, folder) => deleteNotes(plan, folder, ["b.md"]));
  home.write(file("MEMORY.md"), later);
  await undo(id);
  expect(read()).toBe(expected);
});

test("a rename is taken back under a hook that Claude reworded, and a new note around a line at the end", async () => {
  const { home, file, read, append, change, undo } = setUp();
  const renamed = await change((plan, folder) => renameNote(plan, folder, "a.md", { path: "z.md" }));
  const created = await change((plan, folder) => createNote(plan, folder, NEW_NOTE));
  home.write(file("MEMORY.md"), read().replace("first", "the first"));
  append("- later\n");
  await undo(created);
  await undo(renamed);
  expect(read()).toBe(`${INDEX.replace("first", "the first")}- later\n`);
});
