import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { UNDER_WINE } from "@/e2e/support/wine.mjs";
import { findLost } from "@/lib/disk/lost/find-lost";
import { Watcher } from "@/lib/disk/watch/watcher";

describe.runIf(process.platform === "win32")("on Windows", () => {
  test("a file that another program holds says so, and nothing changes", async () => {
    const home = createHome();
    const { memory, file } = home.project("app", { "a.md": note("a"), "b.md": note("b") });
    const workspace = openWorkspace(home);
    const before = home.snapshot(memory);
    const plan = workspace.plan((plan) => {
      for (const name of ["a.md", "b.md"]) plan.save(file(name), "New.");
      return "Edit";
    });
    const held = fs.openSync(file("b.md"), "r");
    await expect(workspace.apply(plan)).rejects.toThrow(/b\.md: another program has it open/);
    fs.closeSync(held);
    expect(home.snapshot(memory)).toEqual(before);
  });

  test("a change in a repository shows, although only the config directory is watched", async () => {
    const home = createHome();
    const { dir } = home.project("app", { "a.md": note("a") });
    home.write("code/app/.claude/agent-memory/reviewer/b.md", note("b"));
    const workspace = openWorkspace(home);
    const watch = vi.spyOn(Watcher.prototype, "watch");
    const watcher = new Watcher(workspace, { onPolling() {}, onTranscript() {} });
    onTestFinished(() => watcher.close());
    expect(watch).toHaveBeenCalled();
    fs.renameSync(dir, `${dir}2`);
    await expect.poll(() => workspace.model.projects[0].status, { timeout: 60_000 }).toBe("missing");
    expect(watch.mock.calls.filter(([watched]) => !watched.startsWith(home.config))).toEqual([]);
  });

  test.runIf(UNDER_WINE)("a project on a subst drive keeps its memory, and has its agent's folder once", () => {
    const home = createHome();
    const { dir } = home.project("app", { "a.md": note("a") });
    const onDrive = dir.replace(/^C:/, "S:");
    home.write(join(home.slugDir(onDrive), "memory/b.md"), note("b"), daysAgo(30));
    home.write("code/app/.claude/agents/reviewer.md", "---\nname: reviewer\ndescription: a\nmemory: local\n---\nA.");
    home.write("code/app/.claude/agent-memory-local/reviewer/c.md", note("c"));
    const workspace = openWorkspace(home);
    const { projects, folders } = workspace.model;
    expect(projects.map(({ root }) => root)).toEqual([dir, onDrive]);
    expect(folders.flatMap(({ notes }) => notes.map(({ name }) => name)).sort()).toEqual(["a", "b", "c"]);
    expect(findLost(workspace)).toEqual([]);
  });
});
