import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { applyRetention } from "@/lib/disk/history/retention";
import { BIN, daysAgo, note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const PRELOAD = fileURLToPath(new URL("../support/fault.cjs", import.meta.url));

/** A home where `undo` creates one file, rewrites the index and removes another, and a way to set it up again. */
async function rehearse() {
  const home = createHome();
  const { file, memory } = home.project("shop");
  home.write(file("old.md"), note("old"), daysAgo(9));
  home.write(file("MEMORY.md"), "- [old](old.md)\n", daysAgo(9));
  const after = home.snapshot(memory);
  const workspace = openWorkspace(home);
  const rename = workspace.plan((plan) => {
    plan.move(file("old.md"), file("new.md"));
    plan.edit(file("MEMORY.md"), () => "- [new](new.md)\n");
    return "Rename";
  });
  await workspace.apply(rename);
  const before = home.snapshot(memory);
  const copy = (from, to) => {
    fs.rmSync(to, { recursive: true, force: true });
    fs.cpSync(from, to, { recursive: true, preserveTimestamps: true });
  };
  copy(home.state, home.path("saved/state"));
  copy(memory, home.path("saved/memory"));
  const undoWith = (fault) => {
    copy(home.path("saved/state"), home.state);
    copy(home.path("saved/memory"), memory);
    const options = { env: { ...home.env, ...fault }, cwd: home.dir };
    return spawnSync(process.execPath, ["--require", PRELOAD, BIN, "undo"], { ...options, encoding: "utf8" });
  };
  expect(undoWith({ FAULT_LOG: home.path("calls") }).status).toBe(0);
  expect(home.snapshot(memory)).toEqual(after);
  return { home, file, memory, before, after, undoWith, calls: home.read("calls").trim().split("\n") };
}

test.for(["kill", "ENOSPC"])(
  "%s at each step leaves files wholly before or after",
  { timeout: 180_000 },
  async (FAULT) => {
    const { home, memory, before, after, undoWith, calls } = await rehearse();
    expect(calls.length).toBeGreaterThan(10);
    for (const [position, call] of calls.entries()) {
      const run = undoWith({ FAULT, FAULT_AT: String(position + 1) });
      // A disk that cannot make hard links gets a rename instead.
      const isSurvived = FAULT !== "kill" && call.startsWith("linkSync");
      expect(run.status === 0, call).toBe(isSurvived);
      const workspace = openWorkspace(home);
      await workspace.recover();
      const isDone = workspace.history.list().length === 2;
      expect(home.snapshot(memory), call).toEqual(isDone ? after : before);
      if (FAULT !== "kill" && !isSurvived)
        expect([isDone, run.stderr], call).toEqual([false, expect.stringContaining("the disk is full")]);
      expect(workspace.history.pending(), call).toEqual([]);
      expect(await recordOutsideChanges(workspace), call).toEqual([]);
      await applyRetention(workspace);
      expect(fs.readdirSync(home.path(".state/lock")), call).toEqual([]);
      expect(
        Object.keys(home.snapshot())
          .concat(fs.readdirSync(home.state, { recursive: true }))
          .join(),
        call,
      ).not.toContain(".tmp");
    }
  },
);

test("a file that someone changed after the crash is left as they wrote it", { timeout: 60_000 }, async () => {
  const { home, file, memory, before, undoWith, calls } = await rehearse();
  const removal = calls.indexOf(`rmSync ${file("new.md")}`);
  undoWith({ FAULT: "kill", FAULT_AT: String(removal + 1) });
  home.write(file("MEMORY.md"), "- Theirs\n");
  const server = await home.serve();
  await server.folders();
  const now = home.snapshot(memory);
  expect(Object.keys(now).sort()).toEqual(["MEMORY.md", "new.md"]);
  expect([now["MEMORY.md"].bytes, now["new.md"]]).toEqual(["- Theirs\n", before["new.md"]]);
  expect((await server.call("activity")).rows.map((row) => row.interrupted).join()).toContain("was left as it is");
});

test("a full disk gives 507 and leaves the file as it was", async () => {
  const home = createHome();
  const { memory } = home.project("shop", { "a.md": note("a") });
  const before = home.snapshot(memory);
  Object.assign(home.env, {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    FAULT: "ENOSPC",
    FAULT_UNDER: memory,
  });
  const server = await home.serve();
  const path = `/api/folders/${await server.folderId(memory)}/files/a.md`;
  const { version } = (await server.request("GET", path)).body;
  const { status, body } = await server.request("PUT", path, { text: "New", version });
  expect([status, body.error.message]).toEqual([507, expect.stringMatching(/a\.md: the disk is full/)]);
  expect(home.snapshot(memory)).toEqual(before);
});
