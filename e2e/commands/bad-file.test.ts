import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const GOOD = "- [A](a.md)\n";
const WITH_NUL = "- [A](a.md)\0\n";
const BAD_INDEXES = {
  "holds a NUL": (home, file) => home.write(file, "- [B](b.md)\0\n"),
  "is not UTF-8": (home, file) => home.write(file, Buffer.from("- [Café](b.md)\n", "latin1")),
  "is read-only": (home, file) => fs.chmodSync(home.write(file, "- [B](b.md)\n"), 0o444),
  "is a directory": (home, file) => home.write(`${file}/x.txt`, "x"),
};

test("an index with a NUL is moved and restored as it is, and so is every other project", () => {
  const home = createHome();
  const bad = home.project("bad", { "MEMORY.md": WITH_NUL, "a.md": note("a") });
  const good = home.project("good", { "MEMORY.md": GOOD, "a.md": note("a") });
  const before = [bad, good].map(({ memory }) => home.snapshot(memory));
  home.json("backup", home.path("all.zip"));
  for (const { memory } of [bad, good]) fs.rmSync(memory, { recursive: true });
  home.json("restore", home.path("all.zip"));
  expect([bad, good].map(({ memory }) => home.snapshot(memory))).toEqual(before);

  const next = home.project("next");
  home.json("move", bad.dir, next.dir);
  expect(home.snapshot(next.memory)).toEqual(before[0]);
});

test("an index with a NUL goes beside a sound one, which gets entries for its notes", () => {
  const home = createHome();
  const from = home.project("from", { "MEMORY.md": WITH_NUL, "a.md": note("a") });
  const to = home.project("to", { "MEMORY.md": "- [B](b.md)\n", "b.md": note("b") });
  home.json("move", from.dir, to.dir);
  expect(home.read(to.file("MEMORY-merged.md"))).toBe(WITH_NUL);
  expect(home.json("context", to.dir).index).toMatch(/b\.md.*a\.md/s);
});

test.each(Object.entries(BAD_INDEXES))("an index here that %s is left alone, and the rest arrives", (_, spoil) => {
  const home = createHome();
  const projects = ["bad", "good"].map((name) => home.project(name, { "MEMORY.md": GOOD, "a.md": note("a") }));
  const [bad, good] = projects;
  home.json("backup", home.path("all.zip"));
  for (const { memory } of projects) fs.rmSync(memory, { recursive: true });
  spoil(home, bad.file("MEMORY.md"));
  const spoiled = home.snapshot(bad.memory);

  expect(home.json("restore", home.path("all.zip")).notices.join()).toContain(bad.file("MEMORY.md"));
  expect(home.snapshot(bad.memory)).toMatchObject(spoiled);
  const arrived = [bad.file("MEMORY-merged.md"), bad.file("a.md"), good.file("MEMORY.md")];
  expect(arrived.map(home.read)).toEqual([GOOD, note("a"), GOOD]);
  expect(home.json("restore", home.path("all.zip")).files).toEqual([]);
});

test("a file that stands where a folder must go stops only what would go in there", () => {
  const home = createHome();
  const blocked = home.project("blocked", { "a.md": note("a") });
  const partly = home.project("partly", { "a.md": note("a"), "sub/b.md": note("b") });
  home.json("backup", home.path("all.zip"));
  for (const { memory } of [blocked, partly]) fs.rmSync(memory, { recursive: true });
  const files = [blocked.memory, partly.file("sub")].map((path) => home.write(path, "A file."));

  const { notices } = home.json("restore", home.path("all.zip"));
  for (const file of files) expect(notices.join()).toContain(`${file} is a file`);
  expect(home.read(partly.file("a.md"))).toBe(note("a"));
});
