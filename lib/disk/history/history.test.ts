import fs from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { recordOutsideChanges } from "./outside";
import { purgedSecretTest, purgeSecret } from "./purge";
import { discardFromTrash } from "./purge-trash";
import { applyRetention } from "./retention";
import { listTrash, trashedText } from "./trash";

const look = async (home, flags = {}) =>
  (await recordOutsideChanges(openWorkspace(home, flags))).map(({ summary }) => summary).sort();
const stored = (home) =>
  fs
    .readdirSync(home.state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => fs.readFileSync(`${entry.parentPath}/${entry.name}`, "latin1").replaceAll("\0", ""))
    .join();

async function shop() {
  const home = createHome();
  const project = home.project("shop", { "a.md": note("a"), "b.md": note("b"), "c.md": note("c") });
  home.write(".claude/CLAUDE.md", "Be brief.\n");
  expect(await look(home)).toEqual([]);
  return { home, ...project };
}

test("after a quiet first look, each outside change gets one record", async () => {
  const { home, file } = await shop();
  home.write(file("a.md"), "Changed");
  fs.rmSync(file("b.md"));
  fs.renameSync(file("c.md"), file("d.md"));
  home.write(".claude/CLAUDE.md", "Be long.\n");
  home.project("blog", { "e.md": note("e") });
  expect(await look(home)).toEqual(["Create e.md", "Delete b.md", "Edit CLAUDE.md", "Edit a.md", "Move c.md"]);
  expect(await look(home)).toEqual([]);
  expect(listTrash(openWorkspace(home).history).map((item) => item.file)).toEqual([file("b.md")]);
});

test("a folder out of view is no deletion, and a deleted one is", async () => {
  const { home, memory } = await shop();
  const folder = [dirname(home.write("drive/notes/x.md", "X"))];
  expect(await look(home, { folder, claudeDir: [dirname(home.write("other/settings.json", "{}"))] })).toEqual([]);
  fs.renameSync(home.path("drive"), home.path("unplugged"));
  expect(await look(home)).toEqual([]);
  fs.rmSync(dirname(memory), { recursive: true });
  expect(await look(home)).toEqual(["Delete 3 files"]);
});

test("a model that is behind another process's write records nothing", async () => {
  const { home, file } = await shop();
  const behind = openWorkspace(home);
  const other = openWorkspace(home);
  behind.rescan();
  await other.apply(other.plan((plan) => plan.save(file("a.md"), "Saved") ?? plan.remove(file("b.md")) ?? "Tidy"));
  expect(await recordOutsideChanges(behind)).toEqual([]);
});

test("a purged secret leaves every stored file, and stays out", async () => {
  const { home, file } = await shop();
  const secret = "correct-horse-battery";
  home.write(file("a.md"), `Password: ${secret}\n`);
  home.write(file("b.md"), Buffer.from(`\ufeffAlso ${secret}`, "utf16le"));
  home.write(".state/drafts/1.json", JSON.stringify({ version: 1, data: { text: `Draft ${secret}` } }));
  await look(home);
  const workspace = openWorkspace(home);
  expect(await purgeSecret(workspace, secret)).toBe(2);
  expect(await look(home)).toEqual([]);
  home.write(file("c.md"), secret);
  await look(home);
  await workspace.apply(workspace.plan((plan) => plan.save(file("a.md"), "Clean") ?? "Redact"));
  expect(workspace.history.list()[0].files[0].before).toBe("purged");
  expect(stored(home)).not.toContain(secret);
  expect(stored(home)).toContain("Draft [redacted]");
  expect([`x${secret}y`, secret.slice(1)].map(purgedSecretTest(workspace.state))).toEqual([true, false]);
});

test("retention drops old changes and their versions, but only the user empties the trash", async () => {
  const { home, file } = await shop();
  fs.rmSync(file("b.md"));
  for (let i = 0; i < 6; i++) {
    home.write(file("a.md"), `Version ${i}`);
    await look(home);
  }
  const workspace = openWorkspace(home);
  const { history } = workspace;
  await applyRetention(workspace, { changes: 3, bytes: 1000 });
  expect(history.list().map(({ summary }) => summary)).toEqual([...Array(3).fill("Edit a.md"), "Delete b.md"]);
  expect(stored(home)).not.toContain("Version 1");
  await applyRetention(workspace, { changes: 3, bytes: 1 });
  expect(history.list()).toHaveLength(2);
  expect(listTrash(history).map((item) => trashedText(history, item))).toEqual([note("b")]);
  await discardFromTrash(workspace, listTrash(history));
  expect(listTrash(history)).toEqual([]);
  expect(stored(home)).not.toContain("Text of b.");
});

test("a listing follows a record that another process replaced", async () => {
  const { home, file } = await shop();
  home.write(file("a.md"), "Changed");
  await look(home);
  const { history } = openWorkspace(home);
  const listed = history.list();
  expect(history.list()).toBe(listed);
  openWorkspace(home).history.save({ ...listed[0], by: "claude" });
  expect(history.list().map(({ by }) => by)).toEqual(["claude"]);
});

test("a later look covers each folder that changed, and everything once the state directory is gone", async () => {
  const { home, file } = await shop();
  const blog = home.project("blog", { "e.md": note("e"), "f.md": note("f") });
  const workspace = openWorkspace(home);
  const lookAfter = async (...paths) => {
    workspace.refresh(paths);
    return (await recordOutsideChanges(workspace)).map(({ summary }) => summary).sort();
  };
  await lookAfter();
  fs.rmSync(blog.file("e.md"));
  expect(await lookAfter(home.write(file("a.md"), "Changed"))).toEqual(["Edit a.md"]);
  fs.renameSync(file("b.md"), blog.file("b.md"));
  expect(await lookAfter(file("b.md"), blog.file("b.md"), blog.file("e.md"))).toEqual(["Delete e.md", "Move b.md"]);

  fs.rmSync(home.state, { recursive: true });
  expect(await lookAfter(home.write(file("a.md"), "Again"))).toEqual([]);
  expect(await lookAfter(home.write(blog.file("f.md"), "Changed"))).toEqual(["Edit f.md"]);
});
