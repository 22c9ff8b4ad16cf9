import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { latestUndoable } from "@/lib/changes/undo/undone";
import { recordOutsideChanges } from "../../lib/disk/history/outside";
import { firstLook, PLACES } from "../../lib/disk/history/places";
import { emptyTrash } from "../../lib/disk/history/purge-trash";
import { listTrash } from "../../lib/disk/history/trash";

const HOUR = 3_600_000;

function shop() {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": note("a"), "b.md": note("b") });
  const start = Date.now();
  onTestFinished(() => void vi.useRealTimers());
  const save = (name, text) => {
    const workspace = openWorkspace(home);
    return workspace.apply(workspace.plan((plan) => plan.save(file(name), text) ?? text));
  };
  const look = () => recordOutsideChanges(openWorkspace(home));
  const setClock = (hours) => vi.setSystemTime(start + hours * HOUR);
  return { home, file, save, look, setClock, list: () => openWorkspace(home).history.list() };
}

test("after the clock is set back, later changes still come later and show the time on the clock", async () => {
  const { home, file, save, look, setClock, list } = shop();
  setClock(24);
  await look();
  await save("a.md", "First");
  setClock(0);
  await save("b.md", "Second");
  home.write(file("a.md"), "Third");
  await look();
  expect(list().map(({ summary }) => summary)).toEqual(["Edit a.md", "Second", "First"]);
  expect(latestUndoable(list()).summary).toBe("Second");
  expect(Date.parse(list()[1].at)).toBe(Date.now());
  expect(await (await home.serve()).call("activityCount")).toBe(1);
});

test("an edit is new although the clock now shows a time before the first look", async () => {
  const { home, file, look, setClock } = shop();
  setClock(24);
  await look();
  const began = Date.now();
  setClock(1);
  home.write(file("a.md"), "Changed");
  home.project("blog", {});
  await look();
  expect(firstLook(openWorkspace(home).state.read(PLACES))).toBe(began);
  expect(await (await home.serve()).call("activityCount")).toBe(1);
});

test("emptying the trash spares a later deletion with an earlier date", async () => {
  const { home, file, look, setClock } = shop();
  await look();
  setClock(24);
  fs.rmSync(file("a.md"));
  const [shown] = await look();
  setClock(0);
  fs.rmSync(file("b.md"));
  await look();
  await emptyTrash(openWorkspace(home), shown.at);
  expect(listTrash(openWorkspace(home).history).map((item) => item.file)).toEqual([file("b.md")]);
});

test("a write found late keeps its time, but stays after the change that it followed", async () => {
  const { home, file, save, look, setClock, list } = shop();
  setClock(-1);
  await look();
  setClock(1);
  await save("a.md", "Saved");
  home.write(file("a.md"), "After the clock went back");
  home.write(file("b.md"), "Before the save");
  setClock(2);
  await look();
  expect(list().map(({ summary }) => summary)).toEqual(["Edit a.md", "Saved", "Edit b.md"]);
});
