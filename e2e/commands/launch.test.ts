import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { delimiter } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const PATIENCE = { timeout: 20_000 };

test("a busy port moves to a free one", async () => {
  const blocker = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void blocker.close());
  await once(blocker, "listening");
  const { port } = blocker.address();
  const server = await createHome().serve("--port", String(port));
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]+$/);
  expect(new URL(server.url).port).not.toBe(String(port));
  expect(await server.folders()).toEqual([]);
});

test("a second launch gives the running dashboard, unless its flags differ or that one died", async () => {
  const home = createHome();
  const first = await home.serve();
  await first.folders();
  const second = await home.launch("--no-open");
  expect(second.url).toBe(first.url);
  expect((await second.exited)[0]).toBe(0);
  expect((await home.launch("--no-open", "--read-only")).token).not.toBe(first.token);
  await first.stop("SIGKILL");
  expect((await home.launch("--no-open")).token).not.toBe(first.token);
});

test.skipIf(process.platform === "win32")("Ctrl-C ends the demo cleanly, and its home goes with it", async () => {
  const home = createHome();
  home.project("mine", { "a.md": note("a") });
  const server = await home.serve("--demo");
  const folders = await server.folders();
  expect(folders.map(({ name }) => name)).not.toContain("mine");
  expect(await server.stop("SIGINT")).toEqual([0, null]);
  expect(fs.existsSync(folders[0].path)).toBe(false);
  expect(home.exists(home.state)).toBe(false);
});

async function launchWithOpener(script: string) {
  const home = createHome();
  fs.chmodSync(home.write("bin/xdg-open", `#!/bin/sh\n${script}\n`), 0o755);
  home.env.PATH = home.path("bin") + delimiter + home.env.PATH;
  return { home, server: await home.launch("--port", "0") };
}

test.runIf(process.platform === "linux")("the browser is opened with a ticket, never the token", async () => {
  const { home, server } = await launchWithOpener('echo "$1" > "$HOME/opened"');
  await expect
    .poll(() => home.exists("opened") && home.read("opened"), PATIENCE)
    .toContain(`${server.origin}/?ticket=`);
  expect(home.read("opened")).not.toContain(server.token);
});

test.runIf(process.platform === "linux")("with no browser it says so and keeps serving", async () => {
  const { server } = await launchWithOpener("exit 3");
  await expect.poll(server.stderr, PATIENCE).toContain("Could not open a browser");
  expect(await server.folders()).toEqual([]);
});
