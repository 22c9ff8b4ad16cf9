import assert from "node:assert/strict";
import { test } from "node:test";
import { clientContext } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const NOTES = { "memory:deploys.md": "Never on Fridays.\n", "memory:walrus.md": "The walrus story.\n" };

function projectWith(t, files) {
  const world = createWorld();
  t.after(world.remove);
  world.repository();
  world.write(files);
  return { world, loaded: async () => (await clientContext(world)).index };
}

test("the client gets neither an archived note nor an archived section, and both once they return", async (t) => {
  const kept = "- [Deploys](deploys.md) — never on Fridays";
  const index = `${kept}\n- [Walrus](walrus.md) — the story\n\n## Otters\n- Two were seen`;
  const { world, loaded } = projectWith(t, { ...NOTES, "memory:MEMORY.md": `${index}\n` });
  await command(world, ["archive", world.path("memory:walrus.md"), `${world.path("memory:MEMORY.md")}:4-5`]);
  assert.equal(await loaded(), kept);
  await command(world, ["unarchive", world.path("memory:archive/walrus.md"), world.path("memory:archive/otters.md")]);
  assert.equal(await loaded(), index);
});

test("in a folder that had no index, the client gets the other notes and not the archived one", async (t) => {
  const { world, loaded } = projectWith(t, NOTES);
  // The client is not run first, because it would save its own list as MEMORY.md.
  await command(world, ["archive", world.path("memory:walrus.md")]);
  assert.equal(await loaded(), "- [deploys](deploys.md) — Never on Fridays.");
});

test("with no index, the client would list a note that was only moved to archive/", async (t) => {
  const { loaded } = projectWith(t, { "memory:archive/walrus.md": "The walrus story.\n" });
  assert.match(await loaded(), /archive\/walrus\.md/);
});
