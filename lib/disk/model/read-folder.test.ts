import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { LIMITS } from "@/lib/memory/limits";

const folderOf = (home) => openWorkspace(home).model.folders[0];

const BAD_FILES = [
  ["binary", (file) => fs.writeFileSync(file, Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1])), /binary/],
  ["too large", (file) => fs.writeFileSync(file, "x".repeat(LIMITS.fileBytes + 1)), /over the limit of 8 MB/],
  ["a link to itself", (file) => fs.symlinkSync(file, file), /loop/],
  ["a dangling link", (file) => fs.symlinkSync(`${file}.gone`, file), /does not exist/],
  ...(process.platform === "win32" ? [] : [["a FIFO", (file) => execFileSync("mkfifo", [file]), /FIFO/]]),
];

test.each(BAD_FILES)("a note or index that is %s is listed with its cause", (_, make, cause) => {
  const home = createHome();
  const { file } = home.project("app", { "good.md": note("good") });
  make(file("bad.md"));
  make(file("MEMORY.md"));
  const { notes, index } = folderOf(home);
  expect(notes).toMatchObject([
    { path: "bad.md", problem: expect.stringMatching(cause) },
    { name: "good", problem: null },
  ]);
  expect(index.problem).toMatch(cause);
});

test("sub-folders are read once, even through a link back up; hidden and other files are not notes", () => {
  const home = createHome();
  const files = { "a.md": "a", "deep/b.md": "b", ".hidden.md": "c", "picture.png": "d", "MEMORY.md": "e" };
  const { memory, file } = home.project("app", files);
  fs.symlinkSync(memory, file("deep/up"), "dir");
  expect(folderOf(home).notes.map(({ path }) => path)).toEqual(["a.md", "deep/b.md"]);
});

test("a memory folder that is a dangling link says so", () => {
  const home = createHome();
  fs.symlinkSync(home.path("unplugged"), home.project("app").memory, "dir");
  expect(folderOf(home).problems.join()).toMatch(/leads nowhere/);
});

const TEXT = note("café", { type: "feedback", description: "Configuração", modified: "2025-03-04T05:06:07.089Z" });

test.each([
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["CR", TEXT.replaceAll("\n", "\r")],
  ["a BOM", `\ufeff${TEXT}`],
  ["UTF-16 LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16 BE with no BOM", Buffer.from(TEXT, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
  ["blank lines on top", `\n\n${TEXT}`],
])("a note with %s reads like a clean one", (_, bytes) => {
  const home = createHome();
  home.project("app", { "a.md": bytes });
  const modifiedMs = Date.parse("2025-03-04T05:06:07.089Z");
  expect(folderOf(home).notes).toMatchObject([
    { name: "café", description: "Configuração", type: "feedback", modifiedMs },
  ]);
});

test("a second look keeps the objects of unchanged notes", () => {
  const home = createHome();
  const { file } = home.project("app", { "a.md": note("a"), "b.md": note("b") });
  const workspace = openWorkspace(home);
  const [a] = workspace.model.folders[0].notes;
  home.write(file("b.md"), note("changed"));
  workspace.rescan();
  const { notes } = workspace.model.folders[0];
  expect(notes[0]).toBe(a);
  expect(notes[1].name).toBe("changed");
});
