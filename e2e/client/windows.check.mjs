import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { UNDER_WINE } from "../support/wine.mjs";
import { clientContext } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

/** Node starts a program in the short name of any directory whose path is too long for Windows. */
function shortNameOf(world, name) {
  const cwd = world.directory(`../${name}/${"x".repeat(240)}`);
  const short = execFileSync(process.execPath, ["-p", "path.dirname(process.cwd())"], { cwd, encoding: "utf8" }).trim();
  assert.match(short, /~/);
  return short;
}

const SPELLINGS = {
  "a subst drive": (world) => world.directory("../a new name").replace(/^C:/, "S:"),
  "an 8.3 short name": (world) => shortNameOf(world, "a new name"),
  "another letter case": (world) => world.directory("../a new name").toUpperCase(),
};

for (const [name, spell] of Object.entries(SPELLINGS)) {
  const skip = !UNDER_WINE && "It needs Windows: npm run test:windows.";
  test(`move and context agree with a client that starts in ${name}`, { skip }, async (t) => {
    const world = createWorld();
    t.after(world.remove);
    world.write({ "memory:MEMORY.md": "- A fact" });
    const cwd = spell(world);
    await command(world, ["move", world.project, cwd]);
    const predicted = await command(world, ["context", cwd]);

    const sent = await clientContext(world, { cwd });

    assert.equal(sent.index, "- A fact");
    assert.deepEqual([predicted.folder.toLowerCase(), predicted.index], [sent.folder.toLowerCase(), sent.index]);
    const { folders } = await command(world, ["list"]);
    assert.deepEqual(
      folders.map(({ project }) => project.status),
      ["present"],
    );
  });
}
