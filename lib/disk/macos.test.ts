import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createMacHome } from "@/e2e/support/mac-home";
import { openWorkspace } from "@/e2e/support/vitest";

test("the simulation finds a name in any spelling, and keeps the one it was given", () => {
  const home = createMacHome();
  const finders = "Diário".normalize("NFD");
  home.write(`${finders}/a.md`, "one");
  home.write("diário/A.MD", "two");
  expect(fs.readdirSync(home.dir)).toEqual([finders]);
  expect(home.read("DIÁRIO/a.md")).toBe("two");
  expect(fs.realpathSync.native(home.path("diário/A.md"))).toBe(home.path(`${finders}/a.md`));
  fs.renameSync(home.path("diário/a.md"), home.path("diário/A.md"));
  expect(fs.readdirSync(home.path("diário"))).toEqual(["A.md"]);
});

test.for(["NFC", "NFD"])("a project that Finder named loads the folder with the %s slug", (form) => {
  const home = createMacHome();
  const dir = home.path("code/diário".normalize("NFD"));
  fs.mkdirSync(dir, { recursive: true });
  const memory = join(home.slugDir(dir.normalize(form)), "memory");
  home.write(join(memory, "a.md"), note("a"));

  const { projects, folders } = openWorkspace(home).model;

  expect(folders.map(({ path }) => path)).toEqual([memory]);
  expect(projects).toMatchObject([{ root: dir, leftover: false, loadsFolderId: folders[0].id }]);
});
