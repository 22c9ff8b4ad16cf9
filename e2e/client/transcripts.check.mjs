import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { converse } from "./converse.mjs";
import { command, serve } from "./product.mjs";
import { createWorld } from "./world.mjs";

const note = (body) => `---\nname: a-note\ndescription: A note\ntype: project\n---\n\n${body}\n`;
const hashOf = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");

function setUp(t) {
  const world = createWorld();
  t.after(world.remove);
  world.repository();
  world.write({ "memory:MEMORY.md": "# Index\n" });
  const tool = (name, path, input) => ({ name, input: { file_path: world.path(`memory:${path}`), ...input } });
  const state = world.env.MEMORY_DASHBOARD_HOME;
  const shelf = join(state, "history/changes");
  /** History as stored, oldest first: the `history` command does not print versions. */
  const records = () =>
    (existsSync(shelf) ? readdirSync(shelf) : [])
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(shelf, name))).data)
      .sort((a, b) => a.at.localeCompare(b.at));
  return {
    world,
    state,
    read: (path) => tool("Read", path),
    write: (path, content) => tool("Write", path, { content }),
    edit: (path, old_string, new_string) => tool("Edit", path, { old_string, new_string }),
    agent: { name: "Agent", input: { description: "Help", prompt: "Help.", run_in_background: false } },
    async opened() {
      const { notes } = (await command(world, ["list", "--usage"])).folders.find(({ notes }) => notes.length);
      return Object.fromEntries(notes.map(({ path, opened }) => [path, opened]));
    },
    records,
    /** The author and the resulting version of each change to a file. */
    versions: (path) =>
      records()
        .filter(({ files }) => files[0].file === world.path(`memory:${path}`))
        .map(({ by, files: [{ after }] }) => [by, after.version ?? after]),
  };
}

test("known reads, writes, edits and a failed call give exactly those counts and versions", async (t) => {
  const { world, state, read, write, edit, agent, opened, records, versions } = setUp(t);
  const long = Array.from({ length: 900 }, (_, i) => `Line ${i} of a long note.`).join("\n");
  const real = { "a.md": [], "long.md": [], "tabs.md": [] };
  const talk = async (calls, changed = [], cwd = undefined) => {
    await converse(world, { calls, cwd });
    for (const path of changed) real[path].push(["claude", hashOf(world.path(`memory:${path}`))]);
  };
  const all = Object.keys(real);
  await command(world, ["list", "--usage"]);
  await talk([write("a.md", note("One.")), write("long.md", note(long)), write("tabs.md", note("x\n\ty"))], all);
  await talk([read("a.md"), read("a.md"), read("absent.md")]);
  world.git(".", "worktree", "add", "../hotfix");
  await talk([agent, read("a.md"), read("tabs.md")], [], world.path("../hotfix"));
  const edits = [
    edit("a.md", "One", "Two"),
    edit("long.md", "Line 5 ", "Five "),
    edit("tabs.md", "\ty", "\ty\n\t\t$&"),
  ];
  await talk([...all.map(read), edit("a.md", "not there", "fails"), ...edits], all);
  await talk([agent, read("a.md"), write("a.md", note("Three."))], ["a.md"]);

  for (const run of ["after an earlier run", "on a first run"]) {
    assert.deepEqual(await opened(), { "a.md": 2, "long.md": 0, "tabs.md": 1 }, run);
    for (const path of all) assert.deepEqual(versions(path), real[path], `${path} ${run}`);
    assert.equal(records().length, 7, run);
    rmSync(state, { recursive: true });
  }
});

test("while the dashboard runs, no write of Claude's stays put down to outside", async (t) => {
  const { world, read, write, edit, agent, records, versions } = setUp(t);
  await command(world, ["list", "--usage"]);
  const server = await serve(world);
  const calls = [write("a.md", note("One.")), edit("a.md", "One", "Two"), edit("a.md", "Two", "Three")];
  try {
    await server.api("GET", "/api/folders");
    await converse(world, { calls: [...calls, read("MEMORY.md"), edit("MEMORY.md", "Index", "Notes")] });
    await converse(world, { calls: [agent, write("b.md", note("By an agent."))] });
    const byClaude = () => records().filter(({ by }) => by === "claude").length;
    for (let tries = 0; tries < 200 && byClaude() < 5; tries++) await sleep(100);
  } finally {
    await server.stop();
  }
  assert.deepEqual(
    records().map(({ by }) => by),
    Array(5).fill("claude"),
  );
  assert.deepEqual(versions("b.md"), [["claude", hashOf(world.path("memory:b.md"))]]);
});
