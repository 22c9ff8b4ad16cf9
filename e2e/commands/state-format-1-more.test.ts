// e2e/fixtures/format-1/more-state holds the files that `state` beside it lacks. The first release wrote it, for the
// home in more-state-home.json, and was killed in the middle of a move. Never regenerate it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { purgedSecretTest } from "@/lib/disk/history/purge";
import { findLost } from "@/lib/disk/lost/find-lost";
import { readReviewSettings } from "@/lib/disk/state/review-progress";
import { instructionFiles } from "@/lib/memory/lookup";
import { note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const FIXTURE = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
const MADE_AT = "2026-12-25T14:00:00Z";
const PURGED = ["ghp", "Qx7Lm2Vb9Rt4Kd8Wn3Zs6Hy1Fc5Jp0Ga7Ue2"].join("_");

const filesIn = (dir: string) =>
  fs.readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((path) => fs.statSync(join(dir, path)).isFile());

function install() {
  const home = createHome();
  const projects = Object.fromEntries(["shop", "blog", "old", "new"].map((name) => [name, home.project(name)]));
  const deadPid = spawnSync(process.execPath, ["-v"]).pid;
  const fill = (text: string) =>
    text
      .replaceAll("__HOME_SLUG__", home.dir.replace(/[^a-zA-Z0-9]/g, "-"))
      .replace(/__HOME__([^" ]*)/g, (_, rest) => JSON.stringify(join(home.dir, rest)).slice(1, -1))
      .replace("__PID__", `${deadPid}`);
  const files = JSON.parse(fs.readFileSync(join(FIXTURE, "more-state-home.json"), "utf8"));
  for (const [path, text] of Object.entries(files)) home.write(fill(path), text);
  for (const path of filesIn(join(FIXTURE, "more-state")))
    home.write(join(home.state, fill(path)), fill(fs.readFileSync(join(FIXTURE, "more-state", path), "utf8")));
  return { home, projects };
}

test("past a dead lock and a dead dashboard's record, the interrupted move is rolled back", async () => {
  const { home, projects } = install();
  await (await home.launch("--no-open")).folders();
  const { changes } = home.json("history");
  expect(changes.map(({ summary }) => summary)).toEqual(
    expect.arrayContaining(["Keep the memory of blog in a synced folder", "Redact a secret in ci.md"]),
  );
  expect(fs.readdirSync(projects.old.memory).sort()).toEqual(["MEMORY.md", "first.md", "second.md"]);
  expect(home.read(projects.old.file("MEMORY.md"))).toContain("- [second](second.md) — when second matters\n");
  expect(home.exists(projects.new.memory)).toBe(false);

  expect(home.run("undo").status).toBe(0);
  expect(home.read(projects.blog.file("tone.md"))).toBe(note("tone"));
  expect(filesIn(home.state).filter((path) => /damaged|pending/.test(path))).toEqual([]);
});

test("the added sources, the trusted file, the review settings and the purged secret all hold", () => {
  const { home } = install();
  const { model, state } = openWorkspace(home);
  expect(model.folders.map(({ path }) => path)).toEqual(
    expect.arrayContaining([home.path("notes"), home.path(".claude-work/agent-memory/helper")]),
  );
  expect(instructionFiles(model).get(home.path("shared/style.md")).text).toBe("Use tabs.\n");
  expect(readReviewSettings(state)).toMatchObject({ dueDays: { project: 12 }, refreshModified: true });
  expect([`Use ${PURGED}.`, PURGED.slice(1)].map(purgedSecretTest(state))).toEqual([true, false]);
});

test("Lost and found knows the ignored, the restored and the synced folder", () => {
  vi.setSystemTime(MADE_AT);
  onTestFinished(() => void vi.useRealTimers());
  const { home } = install();
  fs.rmSync(home.path("code/blog/.claude"), { recursive: true });
  const workspace = openWorkspace(home);
  const pathOf = ({ folderId }) => workspace.model.folders.find(({ id }) => id === folderId).path;
  const stranded = new Map(findLost(workspace).map((folder) => [pathOf(folder), folder]));
  const memoryOf = (name) => stranded.get(join(home.slugDir(home.path(`code/${name}`)), "memory"));
  expect(memoryOf("gone").ignored).toBe(true);
  expect(memoryOf("away")).toMatchObject({ ignored: false, doubt: expect.stringContaining("restored from a backup") });
  expect(stranded.get(home.path("Dropbox/blog")).cause).toBe("setting-gone");
});
