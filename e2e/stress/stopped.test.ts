// A command that is stopped (Ctrl-Z) while it holds the lock.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN, note } from "../support/home";
import { createHome } from "../support/vitest";

const unixTest = test.skipIf(process.platform === "win32");

/** Stops `move` at the last moment before it removes the third old copy, and makes that a minute ago. */
async function stoppedMove() {
  const home = createHome();
  const notes = Object.fromEntries([..."abcdef"].map((name) => [`${name}.md`, note(name)]));
  const from = home.project("old", notes);
  const to = home.project("new");
  home.run("snapshot");
  const preload = home.write(
    "stop.cjs",
    `const fs = require("node:fs");
    const { rmSync } = fs;
    let count = 0;
    fs.rmSync = (path, options) => {
      if (path.endsWith(".md") && ++count === 3) {
        fs.writeSync(3, "stopping");
        process.kill(process.pid, "SIGSTOP");
      }
      rmSync(path, options);
    };
    require("node:module").syncBuiltinESMExports();`,
  );
  const args = ["--require", preload, BIN, "move", from.dir, to.dir];
  const child = spawn(process.execPath, args, { env: home.env, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (said += data));
  await once(child.stdio[3], "data");
  const ticket = join(home.state, "lock", fs.readdirSync(join(home.state, "lock"))[0]);
  const resume = async () => {
    child.kill("SIGCONT");
    const [status] = await once(child, "close");
    return { status, said };
  };
  const namesIn = ({ memory }) => (fs.existsSync(memory) ? fs.readdirSync(memory) : []);
  return { home, child, ticket, resume, all: Object.keys(notes), from, to, namesIn };
}

// Elsewhere a process is known by its start on the clock, which a backdated ticket would precede.
test.runIf(process.platform === "linux")("the lock is not taken from a stopped holder, however long", async () => {
  const { home, child, ticket, resume, all, to, namesIn } = await stoppedMove();
  fs.utimesSync(ticket, 1, 1);
  const snapshot = home.run("snapshot");
  expect(snapshot.status).toBe(2);
  expect(snapshot.stderr).toContain(`(process ${child.pid}) is stopped`);
  expect((await resume()).status).toBe(0);
  expect(namesIn(to)).toEqual(expect.arrayContaining(all));
});

unixTest("a holder that lost the lock all the same puts everything back, and says so", async () => {
  const { home, ticket, resume, all, from, to, namesIn } = await stoppedMove();
  fs.rmSync(ticket);
  expect(home.run("snapshot").status).toBe(0);
  const { status, said } = await resume();
  expect(status).toBe(2);
  expect(said).toContain("rolled back");
  expect(said).not.toContain("Done");
  expect(namesIn(from)).toEqual(all);
  expect(namesIn(to)).toEqual([]);
  expect(home.json("history").changes).toEqual([]);
});

unixTest("it does not take back what another command has done since", async () => {
  const { home, ticket, resume, all, from, to, namesIn } = await stoppedMove();
  fs.rmSync(ticket);
  home.run("snapshot");
  expect(home.run("move", from.dir, to.dir).status).toBe(0);
  expect((await resume()).said).toContain("went on with these files");
  expect(namesIn(to)).toEqual(expect.arrayContaining(all));
});

unixTest("a ticket whose process id has gone to another program is no obstacle", () => {
  const home = createHome();
  home.project("shop", { "a.md": note("a") });
  home.write(join(home.state, "lock", `${process.pid}-0a0a0a0a`), "", new Date(1000));
  expect(home.run("snapshot").status).toBe(0);
});
