import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { test } from "node:test";
import { clientContext, converse } from "./converse.mjs";
import { serve } from "./product.mjs";
import { createWorld } from "./world.mjs";

const INDEX = "- Deploys never happen on Fridays";

test("the client loads its memory from the synced folder, and again after the reverse", async (t) => {
  const world = createWorld();
  world.repository();
  world.write({ ".claude/settings.local.json": { permissions: { allow: ["Bash(ls)"] } } });
  const write = (folder, content) => ({ name: "Write", input: { file_path: `${folder}/MEMORY.md`, content } });
  await converse(world, { calls: [write(world.memoryOf("."), `${INDEX}\n`)] });

  const { api, stop } = await serve(world);
  t.after(() => stop().then(world.remove));
  const perform = (name, input) => api("POST", `/api/ui/intent/${name}`, { input, confirm: false });
  const { projects } = await api("POST", "/api/ui/call/syncOverview", { base: "" });
  const { id } = projects.find(({ path }) => path === world.project);
  const loaded = async (cwd) => {
    const { folder, index } = await clientContext(world, { cwd });
    return { folder, index };
  };

  await perform("keepInSyncedFolder", { base: "~/Sync", projects: [{ id }] });
  assert.equal(existsSync(world.path("memory:MEMORY.md")), false);
  const synced = { folder: world.path("~/Sync/app"), index: INDEX };
  assert.deepEqual(await loaded(), synced);
  // On Windows the client does not read the root's settings.local.json from a sub-folder.
  const inSubFolder = process.platform === "win32" ? { folder: world.memoryOf("."), index: "" } : synced;
  assert.deepEqual(await loaded(world.directory("src")), inSubFolder);

  await perform("leaveSyncedFolder", { projectIds: [id], keepCopy: true });
  rmSync(world.path("~/Sync"), { recursive: true });
  assert.deepEqual(await loaded(), { folder: world.memoryOf("."), index: INDEX });
});
