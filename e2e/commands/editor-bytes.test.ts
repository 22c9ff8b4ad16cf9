// Set NOTES_FOLDER to also run over a copy of every note under a folder of your own.

import fs from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planUndo } from "@/lib/actions/activity/undo";
import { saveFields } from "@/lib/changes/save/save-file";
import { clientFields } from "@/lib/memory/client/client-fields";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { readFormFields, writeFormFields } from "@/lib/memory/note/note-edit";
import { decode, encode, toLf } from "@/lib/memory/text/text";
import { daysAgo } from "../support/home";
import { createHome, openWorkspace } from "../support/vitest";

const KEYS = ["name", "description", "type", "rule", "why", "howToApply"];
const FRONTMATTERS = [
  "---\nname: a\ndescription: Oven rule: preheat\ntype: feedback\n---\n",
  "---\n# mine\nname: 'a'\ndescription: >\n  two\n  lines\nmetadata: \n  node_type: memory\n  type: project # c\n  modified: 2031-04-05\n---\n\n",
  '---\nname: ""\nrelates_to: [a.md, b.md]\ntype: user\nmetadata:\n  type: user\n---\n\n',
  "---\ndescription: `make` #77\nmetadata: { type: feedback }\n---\n\n",
  "",
];
const BODIES = [
  "Rule.\n\n**Why:** w\n**How to apply:** h\n",
  "# Title\n\nRegra.\n\n**Por quê**: w\n\n**Como aplicar**: h\n\n## Log\n\n---\nkept",
  "Rule.\n\n## Why\n\nw\n\n## How to apply\n\n- h\n",
  "规则。**Why：** w\n",
  "Only a rule.",
];
const ENDINGS = [() => "\n", () => "\r\n", (line) => (line % 3 ? "\r\n" : "\n")];
const pick = (values) => fc.constantFrom(...values);
const noteText = fc.tuple(pick(FRONTMATTERS), pick(BODIES)).map((parts) => parts.join(""));
const noteBytes = fc
  .tuple(noteText, pick(ENDINGS), pick(["utf-8", "utf-16le", "utf-16be"]), fc.boolean())
  .map(([text, ending, encoding, bom]) => {
    let line = 0;
    const ended = text.replaceAll("\n", () => ending(line++));
    return encode(ended, { encoding, bom: bom || encoding !== "utf-8" });
  });
const PIECES = [": ", " #", '"', "'", "---", "\n", "\\", "😀", "[", "{", "- ", "*", "`", "null", "1e3", " ", "é", "$&"];
const typed = fc
  .array(fc.oneof(pick(PIECES), fc.string({ unit: "grapheme", maxLength: 3 })), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(""));

test("any name or description reads back, here and as the client parses it", () => {
  const property = fc.property(pick(FRONTMATTERS), pick(["name", "description"]), typed, (head, key, value) => {
    const before = `${head}Rule.\n`;
    expect(readFormFields(writeFormFields(before, { [key]: value }))).toEqual({
      ...readFormFields(before),
      [key]: value,
    });
    const plain = writeFormFields("---\nname: a\ndescription: b\n---\n", { description: `a${value}z` });
    if (!/\s\s|\n/.test(value)) expect(clientFields(plain).description).toBe(`a${value}z`);
  });
  fc.assert(property, { numRuns: 600 });
});

test("any rule, why or how to apply reads back", () => {
  const prose = typed.map((text) => `a${text}z`);
  const property = fc.property(noteText, pick(KEYS.slice(3)), prose, (before, key, value) => {
    expect(readFormFields(writeFormFields(before, { [key]: value }))).toEqual({
      ...readFormFields(before),
      [key]: value,
    });
  });
  fc.assert(property, { numRuns: 600 });
});

/** Saves one field of a file with these bytes, checks that nothing else moved, and undoes it. */
function roundTripper() {
  const home = createHome();
  const shop = home.project("shop", { "a.md": "" });
  const workspace = openWorkspace(home);
  const file = shop.file("a.md");
  return async (bytes, key) => {
    home.write(file, bytes, daysAgo(40));
    workspace.refresh([file]);
    const snapshot = home.snapshot(shop.memory);
    const folder = workspace.model.folders.find(({ path }) => path === shop.memory);
    const plan = (fields) =>
      workspace.plan((builder) => saveFields(builder, folder, "a.md", fields, folder.notes[0].version));
    const before = decode(bytes);
    const fields = readFormFields(toLf(before.text));
    expect(plan(fields).steps).toEqual([]);

    const change = await workspace.apply(plan({ [key]: "changed: #1 😀" }));
    const after = decode(fs.readFileSync(file));
    expect([after.encoding, after.bom]).toEqual([before.encoding, before.bom]);
    expect(readFormFields(toLf(after.text))).toEqual({ ...fields, [key]: "changed: #1 😀" });
    const oldValue = fields[key].split("\n").map((line) => line.trim());
    const isFields = (line) =>
      KEYS.indexOf(key) < 3
        ? new RegExp(`\\b${key}:`, "i").test(line) || (line.startsWith(" ") && fields[key].includes(line.trim()))
        : oldValue.some((part) => (part ? line.includes(part) : !line.trim()));
    // Every other line is still there, in order, with its own ending.
    const kept = before.text
      .split(/(?<=\n)/)
      .filter((line) => !isFields(line) && !/\bmodified:|metadata: \{/.test(line));
    kept.reduce((from, line) => {
      const at = after.text.indexOf(line, from);
      expect(at, `${key} lost ${JSON.stringify(line)}`).not.toBe(-1);
      return at + line.length;
    }, 0);
    if (readFrontmatter(toLf(after.text)))
      expect(after.text).toMatch(/modified: ["']?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z/);
    else expect(after.text).not.toMatch(/^modified: /m);

    await workspace.apply(planUndo(workspace, change.id));
    expect(home.snapshot(shop.memory)).toEqual(snapshot);
  };
}

test("one field changes only itself and `modified`; undo gives back the bytes and the mtime", async () => {
  await fc.assert(fc.asyncProperty(noteBytes, pick(KEYS), roundTripper()), { numRuns: 100 });
});

const { NOTES_FOLDER } = process.env;
test.runIf(NOTES_FOLDER)("the same holds for every note in NOTES_FOLDER", { timeout: 1_800_000 }, async () => {
  const check = roundTripper();
  const notes = fs
    .readdirSync(NOTES_FOLDER, { recursive: true })
    .filter((path) => path.endsWith(".md") && basename(path) !== "MEMORY.md");
  const failures = [];
  for (const path of notes) {
    for (const key of KEYS) {
      await check(fs.readFileSync(join(NOTES_FOLDER, path)), key).catch((error) =>
        failures.push(`${path} ${key}: ${error.message}`),
      );
    }
  }
  console.log(`${notes.length} notes, ${notes.length * KEYS.length} saves, ${failures.length} failures`);
  expect(failures).toEqual([]);
});
