import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { clientContext, converse } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const ENTRY = "- [Deploys](deploys.md) — never on Fridays";

async function rememberingRepository(t) {
  const world = createWorld();
  t.after(world.remove);
  world.repository();
  const write = (name, content) => ({ name: "Write", input: { file_path: world.path(`memory:${name}`), content } });
  await converse(world, { calls: [write("deploys.md", "Never on Fridays.\n"), write("MEMORY.md", `${ENTRY}\n`)] });
  assert.equal((await clientContext(world)).index, ENTRY);
  const renamed = world.path("../new_name");
  return { world, renamed, loaded: async () => (await clientContext(world, { cwd: renamed })).index };
}

test("the client forgets a renamed repository, and remembers after move", async (t) => {
  const { world, renamed, loaded } = await rememberingRepository(t);
  renameSync(world.project, renamed);
  assert.equal(await loaded(), "");
  await command(world, ["move", world.project, renamed]);
  assert.equal(await loaded(), ENTRY);
});

test("move works before the rename too", async (t) => {
  const { world, renamed, loaded } = await rememberingRepository(t);
  await command(world, ["move", world.project, renamed]);
  renameSync(world.project, renamed);
  assert.equal(await loaded(), ENTRY);
});

test("move follows autoMemoryDirectory, and hides no note that was there", async (t) => {
  const { world, renamed, loaded } = await rememberingRepository(t);
  world.write({ ".claude/settings.local.json": { autoMemoryDirectory: "~/synced" }, "~/synced/new.md": "Newer.\n" });
  renameSync(world.project, renamed);
  await command(world, ["move", world.project, renamed]);
  assert.equal(await loaded(), `${ENTRY}\n- [new](new.md) — Newer.`);
});
