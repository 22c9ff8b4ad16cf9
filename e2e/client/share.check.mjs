import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { UNDER_WINE } from "../support/wine.mjs";
import { clientContext, converse } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const NEEDS_LINKS = { skip: UNDER_WINE && "Wine has no junctions" };

const OURS = "- Never deploy on Fridays";
const THEIRS = "- The API speaks JSON";

function rememberingRepository(t) {
  const world = createWorld();
  t.after(world.remove);
  world.repository();
  world.write({ "memory:MEMORY.md": `${OURS}\n` });
  return world;
}

const write = (file_path, content) => ({ name: "Write", input: { file_path, content } });

test("two repositories load one memory, until the sharing is undone or ended", NEEDS_LINKS, async (t) => {
  const world = rememberingRepository(t);
  const sibling = world.path("../api");
  world.repository(sibling);
  world.write({ [join(world.memoryOf(sibling), "MEMORY.md")]: `${THEIRS}\n` });
  const loaded = async () => [(await clientContext(world)).index, (await clientContext(world, { cwd: sibling })).index];
  const both = `${OURS}\n${THEIRS}`;

  await command(world, ["move", world.project, sibling, "--share"]);
  assert.deepEqual(await loaded(), [both, both]);
  await command(world, ["undo"]);
  assert.deepEqual(await loaded(), [OURS, THEIRS]);

  await command(world, ["move", world.project, sibling, "--share"]);
  await command(world, ["move", world.project, sibling, "--unshare"]);
  world.write({ "memory:MEMORY.md": "- Changed here\n" });
  assert.deepEqual(await loaded(), ["- Changed here", both]);
});

test(
  "the client saves through the link only with leave, and freely with the setting that we name",
  NEEDS_LINKS,
  async (t) => {
    const world = rememberingRepository(t);
    const sibling = world.path("../api");
    world.repository(sibling);
    const { notices } = await command(world, ["move", world.project, sibling, "--share"]);
    const saveIn = async (cwd) => {
      const { folder } = await clientContext(world, { cwd });
      await converse(world, { cwd, calls: [write(join(folder, "port.md"), "Port 3000.\n")] });
      return existsSync(world.path("memory:port.md"));
    };
    assert.equal(await saveIn(sibling), false);

    const [line] = /"autoMemoryDirectory": "[^"]+"/.exec(notices.join());
    world.write({ "../api/.claude/settings.local.json": `{ ${line} }` });
    assert.equal(await saveIn(sibling), true);
    const ended = await command(world, ["move", world.project, sibling, "--unshare"]);
    assert.match(ended.notices.join(), /take autoMemoryDirectory out/);
  },
);

test("a path that comes only later loads it, with the config directory at another path", NEEDS_LINKS, async (t) => {
  const world = rememberingRepository(t);
  const inContainer = join(world.root, "workspaces/app");
  await command(world, ["move", world.project, inContainer, "--share"]);

  const mounted = join(world.root, "mounted-config");
  renameSync(world.config, mounted);
  world.repository(inContainer);
  const { index } = await clientContext(world, { cwd: inContainer, env: { CLAUDE_CONFIG_DIR: mounted } });
  assert.equal(index, OURS);
});
