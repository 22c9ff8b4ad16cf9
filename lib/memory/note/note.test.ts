import fc from "fast-check";
import matter from "gray-matter";
import { expect, test } from "vitest";
import { clientFields } from "@/lib/memory/client/client-fields";
import { parseDate } from "@/lib/memory/text/dates";
import { readNoteFields } from "./note";

const MTIME = Date.parse("2030-01-01T00:00:00Z");
const read = (text: string) => readNoteFields(text, MTIME, Date.parse("2032-01-01T00:00:00Z"));
const withBlock = (block: string) => read(`---\n${block}\n---\nBody\n\n---\nname: not this\n---\n`);

test.each([
  ["name: a\ntype: user", { name: "a", type: "user", shape: "flat", modifiedMs: MTIME, modifiedFrom: "mtime" }],
  ["metadata: \n  type: user\n  modified: 2031-04-05", { type: "user", shape: "nested", modifiedFrom: "frontmatter" }],
  ["metadata: { type: reference }", { type: "reference" }],
  ["type: user\nmetadata:\n  node_type: memory", { type: "user" }],
  ["type: user\nmetadata:\n  type: project", { type: "project" }],
  ["Type: Decision # mine\nrelates_to: [a.md]", { type: "decision" }],
  ['name: ""', { name: null, description: null, type: null }],
  ["description: Rule: lid stays shut", { description: "Rule: lid stays shut" }],
  ["name: Issue #12 plan", { name: "Issue #12 plan" }],
  ['description: "done" means merged', { description: '"done" means merged' }],
  ["description: `make` comes first", { description: "`make` comes first" }],
  ["description: [WIP] *new* cache", { description: "[WIP] *new* cache" }],
  ["description: >-\n  two\n  lines", { description: "two lines" }],
  ["name: a\ndescription:\xa0b\nmetadata:\n\xa0\xa0type:\xa0user", { name: "a", description: "b", type: "user" }],
  ["name: &n same\ndescription: *n", { name: "same", description: "same" }],
  ["modified: 01/02/2031", { modifiedMs: MTIME, warnings: [expect.stringContaining("01/02/2031")] }],
])("reads %j", (block, fields) => expect(withBlock(block)).toMatchObject(fields));

test("text with no frontmatter, or with only rules, has no fields", () => {
  for (const text of ["", "# Title\n", "---\nJust a line.\n---\n"])
    expect(read(text)).toMatchObject({ shape: "none", name: null, warnings: [] });
  expect(read("---\nname: a\n").warnings.join()).toContain("no closing ---");
});

test.each(["---js", "---javascript", "--- js", "---JS", "---coffee", "---\n---js", "---\nname: !!js/function >"])(
  "frontmatter that opens with %j never runs",
  (opening) => {
    const text = `${opening}\n  { name: (globalThis.frontmatterRan = true) }\n---\n`;
    read(text);
    clientFields(text);
    expect(globalThis).not.toHaveProperty("frontmatterRan");
  },
);

test("the line reader agrees with gray-matter on valid YAML", () => {
  const piece = fc.constantFrom(
    ..."ab é日🎉:#'\"\\-[]{}&*!|>%@`,?\t\n",
    ": ",
    " #",
    "a longer run of words ",
    "null",
    "12",
  );
  const value = fc.string({ unit: piece, minLength: 1, maxLength: 30 }).filter((text) => text === text.trim());
  const style = fc.record({ lineWidth: fc.constantFrom(-1, 30, 80), indent: fc.constantFrom(2, 4) });
  fc.assert(
    fc.property(value, value, style, (name, description, options) => {
      const text = matter.stringify("Body", { name, description, metadata: { type: "user" } }, options);
      const { data } = matter(text, {});
      expect(read(text)).toMatchObject({ name: data.name, description: data.description, type: "user" });
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["2031-04-05", "2031-04-05T00:00:00.000Z"],
  ["2031-04-05T09:30:01.25Z", "2031-04-05T09:30:01.250Z"],
  ["2031-04-05 09:30 KST", "2031-04-05T00:30:00.000Z"],
  ["2031-04-05T09:30-03:00", "2031-04-05T12:30:00.000Z"],
  ["Sat, 5 Apr 2031 12:30 am GMT", "2031-04-05T00:30:00.000Z"],
  ["April 5th, 2031", "2031-04-05T00:00:00.000Z"],
  ["5 de abril de 2031", "2031-04-05T00:00:00.000Z"],
  ["2031年4月5日", "2031-04-05T00:00:00.000Z"],
  ["25.04.2031", "2031-04-25T00:00:00.000Z"],
  ["04/25/2031", "2031-04-25T00:00:00.000Z"],
])("%s is %s", (written, iso) => expect(parseDate(written)).toBe(Date.parse(iso)));

test.each(["04/05/2031", "2031-02-30", "2031-13-01", "2031-04-05 25:00", "2031-04-05 09:30 IST", "soon", ""])(
  "%j is not guessed at",
  (written) => expect(parseDate(written)).toBeNull(),
);
