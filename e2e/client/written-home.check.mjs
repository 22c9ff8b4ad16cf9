import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { converse } from "./converse.mjs";
import { command } from "./product.mjs";
import { createWorld } from "./world.mjs";

const NOTES = {
  "../web_shop": { path: "releases.md", name: "releases", description: "Tag first: then publish", type: "project" },
  "../anotações": { path: "tom.md", name: "tom", description: "Tom das revisões", type: "feedback" },
  "../dropped": { path: "wiki.md", name: "wiki", description: "Where the wiki is", type: "reference" },
};

const everyFile = (directory) =>
  readdirSync(directory, { recursive: true })
    .map((name) => join(directory, name))
    .filter((file) => statSync(file).isFile())
    .map((file) => [file, statSync(file).mtimeMs, readFileSync(file, "base64")]);

test("list shows a home that the client wrote, and changes nothing in it", async (t) => {
  const world = createWorld();
  t.after(world.remove);
  for (const [project, { path, name, description, type }] of Object.entries(NOTES)) {
    const write = (file, content) => ({
      name: "Write",
      input: { file_path: join(world.memoryOf(project), file), content },
    });
    const note = `---\nname: ${name}\ndescription: ${description}\ntype: ${type}\n---\n\nBody.\n`;
    world.repository(project);
    const calls = [write(path, note), write("MEMORY.md", `- [${name}](${path})\n`)];
    await converse(world, { cwd: world.path(project), calls });
  }
  rmSync(world.path("../dropped"), { recursive: true });
  const before = everyFile(world.home);

  const { folders } = await command(world, ["list"]);

  assert.equal(folders.length, 3);
  for (const [project, fields] of Object.entries(NOTES)) {
    const folder = folders.find(({ path }) => path === world.memoryOf(project));
    const status = project === "../dropped" ? "missing" : "present";
    assert.deepEqual([folder.project.path, folder.project.status], [world.path(project), status]);
    assert.deepEqual([folder.index.lines, folder.index.loadedLines, folder.notes.length], [1, 1, 1]);
    const { path, name, description, type, modifiedFrom } = folder.notes[0];
    assert.deepEqual({ path, name, description, type, modifiedFrom }, { ...fields, modifiedFrom: "frontmatter" });
  }
  assert.deepEqual(everyFile(world.home), before);
});
