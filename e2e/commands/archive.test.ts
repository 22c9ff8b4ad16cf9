import fs from "node:fs";
import { expect, test } from "vitest";
import { daysAgo, note } from "../support/home";
import { createHome } from "../support/vitest";

const INDEX =
  "# Memory\r\n\r\n## Staging only\r\n- [Seed](seed.md) — drop the tables\r\n\r\n## Ports\r\n- 5433\r\n- 5434\r\n";

function shop(home, files = {}) {
  const project = home.project("shop", { "MEMORY.md": INDEX, ...files });
  home.write(project.file("seed.md"), `\ufeff${note("seed", { body: "Wipe the walrus." })}`, daysAgo(400));
  return project;
}

test("a note leaves what loads, stays findable, and returns with our state gone", () => {
  const home = createHome();
  const { dir, memory, file } = shop(home);
  const before = home.snapshot(memory);
  home.json("archive", file("seed.md"), "--dry-run");
  expect(home.snapshot(memory)).toEqual(before);

  home.json("archive", file("seed.md"));
  expect(home.snapshot(memory)["archive/seed.md"]).toEqual(before["seed.md"]);
  expect(home.json("context", dir).index).not.toMatch(/seed|Staging/i);
  expect(home.json("list").folders[0].notes).toMatchObject([{ path: "archive/seed.md", archived: true }]);
  expect(home.json("search", "walrus").results).toMatchObject([{ file: file("archive/seed.md") }]);

  fs.rmSync(home.state, { recursive: true });
  home.json("unarchive", file("archive/seed.md"));
  expect(home.snapshot(memory)).toEqual(before);
  expect(home.exists(file("archive"))).toBe(false);
});

test("lines of the index are archived by number, and undo takes it all back", () => {
  const home = createHome();
  const { memory, file } = shop(home);
  const before = home.snapshot(memory);
  home.json("archive", `${file("MEMORY.md")}:6-8`, file("seed.md"));
  expect(home.read(file("MEMORY.md"))).toBe("# Memory\r\n");
  expect(home.read(file("archive/ports.md"))).toContain("## Ports\n- 5433\n- 5434\n");
  home.json("undo");
  expect(home.snapshot(memory)).toEqual(before);
});

test("it warns when git tracks the note and ignores the archive", () => {
  const home = createHome();
  const { memory, file } = shop(home);
  home.git(memory, "init");
  home.git(memory, "add", ".");
  const notices = () => home.json("archive", file("seed.md"), "--dry-run").notices;
  expect(notices()).toEqual([]);
  home.write(file(".gitignore"), "archive/\n");
  expect(notices()).toEqual([expect.stringContaining(`ignores ${file("archive")}`)]);
});

test("one wrong file is named, and nothing moves", () => {
  const home = createHome();
  const { memory, file } = shop(home, { "archive/old.md": note("old") });
  const before = home.snapshot(memory);
  const outside = home.write("elsewhere.md", "Text.\n");
  for (const [command, wrong, cause] of [
    ["archive", file("MEMORY.md"), "is the index"],
    ["archive", file("typo.md"), "does not exist"],
    ["archive", file("archive/old.md"), "archived already"],
    ["archive", outside, "in no memory folder"],
    ["unarchive", file("seed.md"), "not in the archive"],
  ]) {
    const { status, stderr } = home.run(command, file("seed.md"), wrong);
    expect(status).toBe(2);
    expect(stderr).toContain(wrong);
    expect(stderr).toContain(cause);
  }
  expect(home.snapshot(memory)).toEqual(before);
});
