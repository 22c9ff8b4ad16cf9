import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";
import { append, preload } from "./support";

const SOON = { timeout: 30_000, interval: 100 };
const namesIn = async (server) => (await server.folders()).flatMap(({ notes }) => notes.map(({ name }) => name));
const noticesOf = async (server) => (await server.call("sync", { cursor: null, rescan: false })).about.notices.join();

/** Resolves once the first look, and so the start of watching, is over. */
async function watching(home) {
  const server = await home.serve();
  await expect.poll(() => home.exists(".state/history/places.json"), SOON).toBe(true);
  return server;
}

test.for([0, 8])("with only %i watches to be had, it polls and says so", async (watches) => {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": note("a") });
  preload(
    home,
    `const fs = require("node:fs"), { watch } = fs;
    let left = ${watches};
    fs.watch = (...args) => {
      if (left-- > 0) return watch(...args);
      throw Object.assign(new Error("System limit for number of file watchers reached"), { code: "ENOSPC" });
    };
    require("node:module").syncBuiltinESMExports();`,
  );
  const server = await home.serve();
  home.project("diary", { "d.md": note("d") });
  await expect.poll(() => noticesOf(server), SOON).toContain("limit on file watches");
  home.write(file("a.md"), note("changed"));
  await expect.poll(() => namesIn(server), SOON).toEqual(expect.arrayContaining(["changed", "d"]));
});

test.skipIf(process.platform === "win32")("a fault in background work is shown, and the server goes on", async () => {
  const home = createHome();
  const { memory } = home.project("shop", { "a.md": note("a") });
  preload(
    home,
    `process.on("SIGUSR2", () => {
      Promise.reject(new Error("rejected"));
      throw new Error("thrown");
    });`,
  );
  const server = await watching(home);
  server.child.kill("SIGUSR2");
  await expect.poll(() => noticesOf(server), SOON).toMatch(/thrown.*rejected/);
  expect((await append(server, await server.folderId(memory), "a.md", "More.")).status).toBe(200);
});

test("a save into a folder that has vanished is refused, and works once it is back", async () => {
  const home = createHome();
  const { memory } = home.project("shop", { "a.md": note("a") });
  const server = await watching(home);
  const route = `/api/folders/${await server.folderId(memory)}/files/a.md`;
  const save = { text: note("saved"), version: (await server.request("GET", route)).body.version };
  fs.renameSync(memory, home.path("away"));
  await expect.poll(() => namesIn(server), SOON).toEqual([]);
  expect([404, 409]).toContain((await server.request("PUT", route, save)).status);
  expect(home.exists(memory)).toBe(false);
  fs.renameSync(home.path("away"), memory);
  await expect.poll(() => namesIn(server), SOON).toEqual(["a"]);
  expect((await server.request("PUT", route, save)).status).toBe(200);
});

// A stopped server reads no events, so the system's queue overflows and the last change is never announced.
test.skipIf(process.platform === "win32")("5,000 files changed at once all show, and so does the next", async () => {
  const home = createHome();
  const big = home.project("big", { "MEMORY.md": "- A fact\n" });
  const small = home.project("small", { "a.md": note("a") });
  const server = await watching(home);
  server.child.kill("SIGSTOP");
  const names = Array.from({ length: 5000 }, (_, i) => `n${i}`);
  for (const name of names) fs.renameSync(home.write(big.file(".tmp"), note(name)), big.file(`${name}.md`));
  home.write(small.file("a.md"), note("last"));
  server.child.kill("SIGCONT");
  await expect.poll(async () => (await namesIn(server)).sort(), SOON).toEqual(["last", ...names].sort());
  expect((await append(server, await server.folderId(big.memory), "n1.md", "More.")).status).toBe(200);
  expect(await noticesOf(server)).toBe("");
});
