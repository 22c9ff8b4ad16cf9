import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { renameNote } from "./notes/rename-note";

function renameTo(path) {
  const home = createHome();
  home.project("app", { "a.md": note("a") });
  const workspace = openWorkspace(home);
  return workspace.plan((plan) => renameNote(plan, workspace.model.folders[0], "a.md", { path }));
}

test.for([
  "why?.md",
  'a"b.md',
  "a|b.md",
  "<a>.md",
  "*.md",
  "CON.md",
  "nul.old.md",
  "com1/a.md",
  "old./a.md",
  "old /a.md",
])("the new name %s is refused on every system", (path) =>
  expect(() => renameTo(path)).toThrow(/cannot be a file's name: Windows/),
);

test.for(["console.md", "com10.md", "my.con.md", "a & b (100%).md"])("the new name %s is taken", (path) => {
  expect(renameTo(path).steps).toHaveLength(2);
});
