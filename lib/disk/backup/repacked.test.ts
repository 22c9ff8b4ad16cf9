// A backup as it comes back from other programs.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { makeBackup } from "./make-backup";
import { readBackup, readBackupFile } from "./read-backup";

async function backedUp() {
  const home = createHome();
  const files = { "a.md": "A", "café.md": "Same", "cafè.md": "Same", "表/予定.md": "Plan", "manifest.json": "{}" };
  home.project("diário", files);
  const { zip } = await makeBackup(openWorkspace(home));
  const entries = Object.entries(unzipSync(zip));
  const unpack = (dir) => entries.map(([name, bytes]) => home.write(`${dir}/${name}`, bytes));
  return { home, entries, unpack, whole: readBackup(zip, "whole.zip") };
}

/** A zip whose names are these bytes, one for each character, with no word on their encoding. */
function zipWithRawNames(entries) {
  const standIns = entries.map(([name], i) => `${i}`.padEnd(name.length, "#"));
  const zip = Buffer.from(zipSync(Object.fromEntries(entries.map(([, bytes], i) => [standIns[i], bytes]))));
  const renamed = entries.reduce((all, [name], i) => all.split(standIns[i]).join(name), zip.toString("latin1"));
  return Buffer.from(renamed, "latin1");
}

const utf8 = (name) => Buffer.from(name).toString("latin1");
const inCodePage = (letters) => (name) => name.replace(/[^ -~]/g, (letter) => letters[letter] ?? "?");

test.each([
  ["backslashes", (name) => utf8(name).replaceAll("/", "\\")],
  ["./ in front", (name) => `./${utf8(name)}`],
  ["two folders around it", (name) => `Downloads/backup/${utf8(name)}`],
  ["accents apart", (name) => utf8(name.normalize("NFD"))],
  ["code page 437", inCodePage({ é: "\x82", è: "\x8a", á: "\xa0" })],
  ["Shift JIS, where a letter ends in a backslash", inCodePage({ 表: "\x95\\", 予: "\x97\\", 定: "\x92\xe8" })],
  ["names encoded twice", (name) => utf8(utf8(name))],
])("zipped again with %s", async (_, rename) => {
  const { entries, whole } = await backedUp();
  const litter = ["__MACOSX/._manifest.json", "__MACOSX/memory/._a.md"].map((name) => [name, Buffer.from("litter")]);
  const zip = zipWithRawNames([...litter, ...entries.map(([name, bytes]) => [rename(name), bytes])]);
  expect(readBackup(zip, "again.zip")).toEqual(whole);
});

test.skipIf(spawnSync("zip", ["-v"]).error)("zipped again as ZIP64 (Wine has no zip)", async () => {
  const { home, unpack, whole } = await backedUp();
  unpack("backup");
  spawnSync("zip", ["-r", "-fz", "again.zip", "backup"], { cwd: home.dir });
  expect(fs.readFileSync(home.path("again.zip")).includes("PK\x06\x06")).toBe(true);
  expect(readBackupFile(home.path("again.zip"))).toEqual(whole);
});

test("unpacked: its folder, the folder around it, or its manifest", async () => {
  const { home, unpack, whole } = await backedUp();
  unpack("Downloads/backup");
  home.write("Downloads/other/letter.md", "Dear");
  for (const path of ["Downloads/backup", "Downloads", "Downloads/backup/manifest.json"])
    expect(readBackupFile(home.path(path))).toEqual(whole);

  expect(() => readBackupFile(home.path("Downloads/other"))).toThrow("it has no manifest.json");
  unpack("Downloads/second");
  expect(() => readBackupFile(home.path("Downloads"))).toThrow("choose one backup");
  home.write("Downloads/backup/memory/diário/café.md", "Edited");
  expect(() => readBackupFile(home.path("Downloads/backup"))).toThrow('café.md" does not match its hash');
  fs.rmSync(home.path("Downloads/second/memory/diário/café.md"));
  expect(() => readBackupFile(home.path("Downloads/second"))).toThrow('café.md" is missing');
});
