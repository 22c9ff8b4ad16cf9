import assert from "node:assert/strict";
import { test } from "node:test";
import { clientContext } from "./converse.mjs";
import { serve } from "./product.mjs";
import { createWorld } from "./world.mjs";

const AWKWARD = [
  ...["key: value", "ends with a colon:", '"quoted" and more', "it's 'so'", "Fix PR #77", "# heading", "a --- b"],
  ...[
    "---",
    "a ----- b",
    "🎉 ship 👩‍💻",
    "[WIP] {draft}",
    "- item",
    "*star &anchor !tag",
    "`code` | > %",
    "C:\\new\\temp",
  ],
  ...["123", "true", "null", "2031-04-05", "1e3", "configuração 日本語", "[a, b]", "? what", "@name"],
];
const SHAPES = {
  plain: "---\nname: a\ndescription: old\nmetadata:\n  type: user\n---\n\nBody.\n",
  "single quotes and CRLF": "---\r\nname: a\r\ndescription: 'old'\r\ntype: user\r\n---\r\nBody.\r\n",
  "a block value": "---\ndescription: >\n  old\n  text\n---\nBody.\n",
  "not quite YAML": "---\nname: a: b\ndescription: `old`\n---\nBody.\n",
  "no frontmatter": "Body.\n",
};

async function dashboardOn(t, files) {
  const world = createWorld();
  world.write(files);
  const { api, stop } = await serve(world);
  t.after(() => stop().then(world.remove));
  const { folders } = await api("GET", "/api/folders");
  const { id } = folders.find(({ path }) => path === world.memoryOf("."));
  return { world, file: (method, path, body) => api(method, `/api/folders/${id}/files/${path}`, body) };
}

const NEW_NOTE = { text: "---\nname: deploys\ndescription: Never on Fridays\n---\n\nBody.\n", version: null };

test("a note saved with its entry reaches the client", async (t) => {
  const { world, file } = await dashboardOn(t, { "memory:MEMORY.md": "- An old fact\r\n" });
  const entry = "- [Deploys](deploys.md) — never on Fridays";
  await file("PUT", "deploys.md", NEW_NOTE);
  const { version } = await file("GET", "MEMORY.md");
  await file("PUT", "MEMORY.md", { text: `- An old fact\n${entry}\n`, version });
  assert.equal((await clientContext(world)).index, `- An old fact\n${entry}`);
});

test("a note saved in a folder with no index heads the client's list and hides no other", async (t) => {
  const { world, file } = await dashboardOn(t, { "memory:old.md": "Body.\n" });
  await file("PUT", "deploys.md", NEW_NOTE);
  assert.equal((await clientContext(world)).index, "- [deploys](deploys.md) — Never on Fridays\n- [old](old.md)");
});

for (const [shape, text] of Object.entries(SHAPES)) {
  test(`the client reads back awkward values saved over ${shape}`, async (t) => {
    const { world, file } = await dashboardOn(t, Object.fromEntries(AWKWARD.map((_, n) => [`memory:${n}.md`, text])));
    for (const [n, description] of AWKWARD.entries()) {
      const { version } = await file("GET", `${n}.md`);
      await file("PATCH", `${n}.md`, { version, description, ...(n % 2 ? { name: description } : {}) });
    }
    const { index } = await clientContext(world);
    assert.deepEqual(index.split("\n").sort(), AWKWARD.map((value, n) => `- [${n}](${n}.md) — ${value}`).sort());
  });
}
