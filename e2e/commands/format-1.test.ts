// fixtures/format-1/backup.zip was written by the first release. Every later one must restore it: never remake it.
import fs from "node:fs";
import { join, normalize, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { createHome, openWorkspace } from "../support/vitest";

const ZIP = fileURLToPath(new URL("../fixtures/format-1/backup.zip", import.meta.url));

test("a backup of format 1 is restored whole", () => {
  const home = createHome();
  const shop = home.project("shop");
  const api = home.project("api");
  fs.mkdirSync(home.path("notes"));
  const places = {
    "memory/shop": shop.memory,
    "memory/api": api.memory,
    "memory/gone": join(home.slugDir(home.path("code/gone")), "memory"),
    "memory/notes": home.path("notes"),
    "agents/reviewer": join(home.config, "agent-memory/reviewer"),
    "agents/planner": join(shop.dir, ".claude/agent-memory/planner"),
    "agents/tester": join(shop.dir, ".claude/agent-memory-local/tester"),
    "instructions/claude": home.config,
  };
  const entries = unzipSync(fs.readFileSync(ZIP));
  const manifest = JSON.parse(Buffer.from(entries["manifest.json"]).toString());
  const expected = manifest.folders.flatMap(({ dir, files }) =>
    files.map(({ path, mtimeMs }) => [
      relative(home.dir, join(places[dir], normalize(path))),
      { bytes: Buffer.from(entries[`${dir}/${path}`]).toString("latin1"), mtime: Math.floor(mtimeMs) },
    ]),
  );
  expect(expected).toHaveLength(13);

  const restore = () => home.json("restore", ZIP, "--map", `/home/user=${home.dir}`, "--folder", home.path("notes"));
  expect(restore().notices.join()).toContain(`also the memory of ${home.path("code/web")}`);
  expect(home.snapshot()).toEqual(Object.fromEntries(expected));
  if (process.platform !== "win32") expect(fs.statSync(shop.file("private.md")).mode & 0o777).toBe(0o600);
  expect(readReviewMarks(openWorkspace(home).state)).toEqual({
    ["ab".repeat(16)]: { at: 1_790_000_000_000 },
    ["cd".repeat(16)]: { at: 1_790_000_000_000, until: 1_795_000_000_000 },
  });
  expect(restore().files).toEqual([]);
});
