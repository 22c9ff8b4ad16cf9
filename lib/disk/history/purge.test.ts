import { basename } from "node:path";
import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { costsOfPurging } from "./purge";
import { discardFromTrash } from "./purge-trash";
import { listTrash } from "./trash";

function shop() {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": "first" });
  const blog = home.project("blog", { "z.md": "other" });
  const workspace = openWorkspace(home);
  const { history } = workspace;
  const apply = (summary, change) => workspace.apply(workspace.plan((plan) => change(plan) ?? summary));
  return {
    history,
    file,
    elsewhere: blog.file,
    save: (path, text) => apply(`Save ${basename(path)}`, (plan) => plan.save(path, text)),
    move: (from, to) => apply("Move", (plan) => plan.move(from, to)),
    remove: (path) => apply(`Delete ${basename(path)}`, (plan) => plan.remove(path)),
    emptyTrash: () => discardFromTrash(workspace, listTrash(history)),
    versions: () =>
      history.blobs
        .list()
        .map(({ name }) => history.blobs.text(name))
        .sort(),
  };
}

test("deleting for good follows a file through a rename and a move, and spares the next file of its old name", async () => {
  const { file, elsewhere, save, move, remove, emptyTrash, versions } = shop();
  await save(file("a.md"), "second");
  await move(file("a.md"), file("b.md"));
  await save(file("a.md"), "newcomer");
  await save(file("a.md"), "newcomer, edited");
  await save(file("b.md"), "third");
  await move(file("b.md"), elsewhere("b.md"));
  await remove(elsewhere("b.md"));
  await emptyTrash();
  expect(versions()).toEqual(["newcomer", "newcomer, edited"]);
});

test("deleting for good spares a file that had the name before and lives on", async () => {
  const { file, save, move, remove, emptyTrash, versions } = shop();
  await save(file("a.md"), "second");
  await move(file("a.md"), file("b.md"));
  await save(file("a.md"), "newcomer");
  await remove(file("a.md"));
  await emptyTrash();
  expect(versions()).toEqual(["first", "second"]);
});

test("the cost of purging names the undos that it blocks and the files that leave the trash", async () => {
  const { history, file, save, remove } = shop();
  await save(file("a.md"), "clean");
  expect(await costsOfPurging(history, "Tr0ub4dor9x")).toEqual([]);
  await save(file("b.md"), "DB_PASSWORD=Tr0ub4dor9x");
  await remove(file("b.md"));
  expect(await costsOfPurging(history, "Tr0ub4dor9x")).toEqual([
    "2 earlier changes can then no longer be undone: “Delete b.md”, “Save b.md”.",
    "1 file in the trash will be gone for good: b.md.",
  ]);
});
