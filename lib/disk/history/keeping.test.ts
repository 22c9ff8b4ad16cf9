import fs from "node:fs";
import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { recordOutsideChanges } from "./outside";
import { applyRetention } from "./retention";
import { listTrash, trashedText } from "./trash";

test.each([
  ["lost", (path) => fs.rmSync(path)],
  ["emptied", (path) => fs.truncateSync(path)],
  ["cut short", (path) => fs.truncateSync(path, 2)],
])("copies that were %s are stored again, quietly", async (_, damage) => {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": "Keep me", "b.md": "And me" });
  const { history } = openWorkspace(home);
  await recordOutsideChanges(openWorkspace(home));
  for (const { path } of history.blobs.list()) damage(path);
  expect(await recordOutsideChanges(openWorkspace(home))).toEqual([]);
  fs.rmSync(file("a.md"));
  await recordOutsideChanges(openWorkspace(home));
  expect(listTrash(history).map((item) => trashedText(history, item))).toEqual(["Keep me"]);
});

test.each([
  ["changes", { changes: 6, bytes: 1e6 }],
  ["bytes", { changes: 1000, bytes: 800 }],
])("a folder that uses up the limit on %s pays with its own oldest", async (_, limits) => {
  const home = createHome();
  const quiet = home.project("quiet", { "a.md": "Only earlier version" });
  const busy = home.project("busy", { "first.md": "x" });
  const workspace = openWorkspace(home);
  const look = () => workspace.rescan() ?? recordOutsideChanges(workspace);
  await look();
  home.write(quiet.file("a.md"), "Later");
  const [edit] = await look();
  for (let i = 0; i < 12; i++) {
    home.write(busy.file(`branch-${i}/note.md`), `${i}`.padEnd(100));
    await look();
  }
  const before = workspace.history.list();
  await applyRetention(workspace, limits);
  const kept = workspace.history.list();
  expect(kept).toEqual([...before.slice(0, limits.changes === 6 ? 5 : 7), edit]);
  expect(workspace.history.blobs.text(edit.files[0].before.version)).toBe("Only earlier version");
});
