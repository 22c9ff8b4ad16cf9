import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";

function homeWithImportedIndex() {
  const home = createHome();
  const app = home.project("app", { "a.md": note("a"), "sub/b.md": note("b"), "MEMORY.md": "- fact\n".repeat(300) });
  home.write("code/app/CLAUDE.md", `@${app.file("MEMORY.md")}\n`);
  home.project("shop", { "c.md": note("c") });
  home.project("bare");
  return { home, app };
}

test("an outline counts the notes, and fills in to the model that one reading gives", async () => {
  const { home } = homeWithImportedIndex();
  const workspace = openWorkspace(home);
  const outline = await workspace.outline();
  const seen = [];
  await workspace.fillIn(outline, (folder) => seen.push(folder));
  const { folders } = openWorkspace(home).model;
  expect(workspace.model.folders).toEqual(folders);
  expect(seen).toEqual(folders);
  expect(outline.noteCounts).toEqual(new Map(folders.map(({ id, notes }) => [id, notes.length])));
});

test("the model is whole when it is asked for while the notes are being read", async () => {
  const { home } = homeWithImportedIndex();
  const workspace = openWorkspace(home);
  const counts = [];
  await workspace.fillIn(await workspace.outline(), () =>
    counts.push(workspace.model.folders.flatMap(({ notes }) => notes).length),
  );
  expect(new Set(counts)).toEqual(new Set([3]));
});

test("a rescan in slices sees new files", async () => {
  const { home, app } = homeWithImportedIndex();
  const workspace = openWorkspace(home);
  workspace.rescan();
  home.write(app.file("new.md"), note("new"));
  await workspace.rescanInSlices();
  expect(workspace.model.folders.flatMap(({ notes }) => notes.map(({ path }) => path))).toContain("new.md");
});

test("a change that is reported while a plan is applied is in the model once that ends", async () => {
  const { home, app } = homeWithImportedIndex();
  const workspace = openWorkspace(home);
  const plan = workspace.plan((builder) => {
    for (let n = 0; n < 30; n++) builder.save(app.file(`new-${n}.md`), note(`new-${n}`));
    return "Add notes";
  });
  const [other] = workspace.model.folders.find(({ name }) => name === "shop").notes;
  await workspace.apply(plan, () => {
    home.write(other.file, "Changed meanwhile\n");
    workspace.refresh([other.file]);
  });
  expect(workspace.model.folders.find(({ name }) => name === "shop").notes[0].text).toBe("Changed meanwhile\n");
});
