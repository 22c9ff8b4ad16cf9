import fs from "node:fs";
import { expect, test } from "vitest";
import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { applyRetention } from "@/lib/disk/history/retention";
import { note } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";
import { filesUnder, seeded, startCommand } from "./support";

const KILLS = Number(process.env.STRESS_KILLS ?? 12);
const random = seeded();
const notes = (prefix) =>
  Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`${prefix}${i}.md`, note(`${prefix}${i}`)]));

/** Each prepares a home, and gives a way to start the write. */
const WRITES = {
  save: (home, shop) => async () => {
    const server = await home.serve();
    const route = `/api/folders/${await server.folderId(shop.memory)}/files/MEMORY.md`;
    const { version } = (await server.request("GET", route)).body;
    const saved = server.request("PUT", route, { text: "- A fact\n".repeat(20_000), version }).catch(() => null);
    return { child: server.child, exited: saved.then(() => server.stop("SIGKILL")), saved };
  },
  fix: (home) => () => startCommand(home, "check", "--fix"),
  merge(home, shop) {
    const old = home.project("old", { ...notes("m"), "MEMORY.md": "- [m0](m0.md)\n" });
    fs.rmSync(old.dir, { recursive: true });
    return () => startCommand(home, "move", old.memory, shop.dir);
  },
  restore(home, shop) {
    home.run("backup", home.path("backup.zip"));
    fs.rmSync(shop.memory, { recursive: true });
    return () => startCommand(home, "restore", home.path("backup.zip"));
  },
};

test.for(Object.keys(WRITES))("SIGKILL in a %s leaves all or nothing", { timeout: KILLS * 10_000 }, async (kind) => {
  const home = createHome();
  const start = WRITES[kind](home, home.project("shop", { ...notes("n"), "MEMORY.md": "- [n0](n0.md)\n" }));
  home.run("snapshot");
  fs.mkdirSync(home.path(".state/history/blobs"), { recursive: true });
  const contents = () => Object.fromEntries(filesUnder(home.config).map((file) => [file, home.read(file)]));
  const copy = (from, to) => {
    fs.rmSync(to, { recursive: true, force: true });
    fs.cpSync(from, to, { recursive: true, preserveTimestamps: true });
  };
  for (const dir of [home.config, home.state]) copy(dir, `${dir}-saved`);

  /** Runs the write, kills it `steps` changes to the disk after its start, and counts the changes. */
  const attempt = async (steps) => {
    for (const dir of [home.config, home.state]) copy(`${dir}-saved`, dir);
    let seen = 0;
    let running = null;
    const dirs = ["history", "history/blobs"].map((dir) => home.path(`.state/${dir}`));
    const watchers = [...dirs, home.path(".claude")].map((dir) =>
      fs.watch(dir, { recursive: dir === home.config }, () => ++seen >= steps && running?.child.kill("SIGKILL")),
    );
    for (const watcher of watchers) watcher.on("error", () => {});
    running = await start();
    await running.exited;
    for (const watcher of watchers) watcher.close();
    return { seen, isAcknowledged: (await running.saved)?.status === 200 || running.child.exitCode !== null };
  };
  const before = contents();
  const { seen } = await attempt(Number.POSITIVE_INFINITY);
  const after = contents();
  expect(after).not.toEqual(before);

  for (let round = 0; round < KILLS / 4; round++) {
    const { isAcknowledged } = await attempt(random() * seen);
    for (const [file, text] of Object.entries(contents())) {
      if (file.endsWith(".md")) expect([before[file], after[file]], `${file} is torn`).toContain(text);
    }
    const workspace = openWorkspace(home);
    expect(await recordOutsideChanges(workspace)).toEqual([]);
    const isDone = workspace.history.list().some(({ by }) => by === "dashboard");
    expect(contents()).toEqual(isDone || isAcknowledged ? after : before);
    await applyRetention(workspace);
    expect(filesUnder(home.state).join()).not.toMatch(/[\\/](?:lock|pending)[\\/]/);
  }
});
