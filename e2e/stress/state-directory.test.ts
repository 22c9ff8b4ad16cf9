import fs from "node:fs";
import { expect, test } from "vitest";
import { note } from "../support/home";
import { createHome } from "../support/vitest";
import { append, filesUnder } from "./support";

const ODD = [null, 7, "", [], [null], {}, { kind: "folder", path: 7, length: 1e9 }];
const READS = ["activity", "activityStatus", "trash", "review", "reviewStatus", "usage", "stranded", "sources"];
/** The files that only some actions create. */
const LISTS = ["trusted", "sources", "ignored-folders", "history/accepted", "history/purged", "transcripts/recorded"];

const stored = (data) => JSON.stringify({ version: 1, data });
/** The same tree with each value `depth` levels down replaced. */
function mangled(value, depth, odd) {
  if (!depth) return odd;
  if (typeof value !== "object" || !value) return value;
  if (Array.isArray(value)) return value.map((item) => mangled(item, depth - 1, odd));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mangled(item, depth - 1, odd)]));
}
const mangle = (depth, odd) => (text) =>
  text.replace(/^[[{].*/gm, (line) => {
    const value = JSON.parse(line);
    return value.data ? stored(mangled(value.data, depth, odd)) : JSON.stringify(mangled(value, depth, odd));
  });

const DAMAGES = {
  garbage: () => "\0\xff garbage",
  "cut short": (text) => text.slice(0, text.length / 2),
  "bare null": () => "null",
  "odd items": () => stored(ODD),
  "null members": mangle(1, null),
  "objects two levels down": mangle(2, {}),
  "null three levels down": mangle(3, null),
  "numbers three levels down": mangle(3, 7),
};

async function usedHome() {
  const home = createHome();
  const shop = home.project("shop", { "MEMORY.md": "- [a](a.md)\n", "a.md": note("a"), "b.md": note("b") });
  home.write(shop.file("old.md"), note("old", { modified: "2020-01-01" }));
  const call = { type: "tool_use", id: "t", name: "Read", input: { file_path: shop.file("a.md") } };
  const line = {
    type: "assistant",
    cwd: shop.dir,
    sessionId: "s",
    timestamp: new Date(),
    message: { content: [call] },
  };
  home.write(`${home.slugDir(shop.dir)}/s.jsonl`, `${JSON.stringify(line)}\n`);
  home.run("history");
  home.write(shop.file("c.md"), note("c"));
  home.run("snapshot");
  const server = await home.serve();
  const folderId = await server.folderId(shop.memory);
  await server.perform("deleteNotes", { notes: [{ folderId, path: "b.md" }] });
  await server.call("startReview", { scope: null, size: "batch" });
  // Once this outside change is recorded, the server has nothing left to write.
  home.write(shop.file("d.md"), note("d"));
  await expect.poll(() => server.call("activityCount"), { timeout: 20_000 }).toBe(2);
  await server.call("acceptAllChanges");
  for (const name of LISTS) if (!home.exists(`.state/${name}.json`)) home.write(`.state/${name}.json`, stored(["x"]));
  return { home, shop, server, folderId };
}

async function expectToWork({ home, shop, folderId }, server) {
  await server.call("sync", { cursor: null, rescan: true });
  for (const name of READS) await server.call(name);
  expect((await server.request("GET", "/api/findings")).status).toBe(200);
  const before = home.snapshot(shop.memory);
  expect((await append(server, folderId, "a.md", "More.")).body).toHaveProperty("version");
  expect(home.run("undo")).toMatchObject({ status: 0 });
  expect(home.snapshot(shop.memory)).toEqual(before);
  fs.rmSync(shop.file("c.md"), { force: true });
  expect(home.run("history")).toMatchObject({ status: 0 });
  expect((await server.call("sync", { cursor: null, rescan: false })).about.notices).toEqual([]);
}

test.for([...Object.keys(DAMAGES), "deleted"])("every state file %s: all works, now and next time", async (damage) => {
  const used = await usedHome();
  const { home, server } = used;
  const files = filesUnder(home.state).filter((file) => !/[\\/]lock[\\/]|\.tmp$/.test(file));
  const damaged = files.map((file) => [file, DAMAGES[damage]?.(fs.readFileSync(file, "utf8"))]);
  const inflict = () => {
    fs.renameSync(home.state, `${fs.mkdtempSync(home.path("gone-"))}/state`);
    for (const [file, text] of damaged) if (text !== undefined) home.write(file, text);
  };
  inflict();
  await expectToWork(used, server);
  await server.stop();
  inflict();
  await expectToWork(used, await home.serve());
});

test("a warning that history cannot be written goes once it can", async () => {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": note("a") });
  home.write(".state/lock", "In the way");
  const server = await home.serve();
  const notices = async () => (await server.call("sync", { cursor: null, rescan: true })).about.notices;
  await expect.poll(notices, { timeout: 20_000 }).toEqual([expect.stringMatching(/^Could not write .*lock: /)]);
  fs.rmSync(home.path(".state/lock"));
  home.write(file("b.md"), note("b"));
  await expect.poll(notices, { timeout: 20_000 }).toEqual([]);
});

test("a newer version's state is left as it is; looking works, and a write says why not", async () => {
  const { home, shop, server: old, folderId } = await usedHome();
  await old.stop();
  for (const file of filesUnder(home.state)) home.write(file, home.read(file).replace('{"version":1', '{"version":99'));
  home.project("new", { "n.md": note("n") });
  const contents = () => [home.snapshot(shop.memory), filesUnder(home.state).map((file) => [file, home.read(file)])];
  const before = contents();
  const why = expect.stringContaining("newer memory-dashboard");

  const server = await home.serve();
  for (const name of READS) await server.call(name);
  expect((await server.call("sync", { cursor: null, rescan: true })).about).toMatchObject({ notices: [why] });
  expect((await append(server, folderId, "a.md", "More.")).body.error.message).toEqual(why);
  for (const command of [["list", "--usage"], ["history"]]) expect(home.run(...command).status).toBe(0);
  for (const command of [["snapshot"], ["check", "--fix"]])
    expect(home.run(...command)).toMatchObject({ status: 2, stderr: why });
  expect(contents()).toEqual(before);
});

test.runIf(process.platform === "linux")(
  "the token is in no command line, and in no file that others can read",
  async () => {
    const { home, server } = await usedHome();
    expect(fs.readFileSync(`/proc/${server.child.pid}/cmdline`, "utf8")).not.toContain(server.token);
    const holders = filesUnder(home.dir).filter(
      (file) => /\.json$/.test(file) && home.read(file).includes(server.token),
    );
    expect(holders.map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o600]);
  },
);
