import { expect, test } from "vitest";
import { findLinks } from "@/lib/memory/markdown/links";
import { resolveLink } from "@/lib/memory/markdown/resolve-link";
import { insertEntry } from "./add";
import { parseEntries } from "./entries";
import { factsOf } from "./facts";

test.each([
  ["- [A](a.md) — the hook", "a.md", "the hook"],
  ["* [A](a.md) - the hook", "a.md", "the hook"],
  ["1. **[A](a.md)**: the hook", "a.md", "the hook"],
  ["- [Shop — Tax (v2)](tax.md): rounding - see notes", "tax.md", "rounding - see notes"],
  ["- [A](<my note.md>)", "my note.md", ""],
  ["- `a.md` — the hook", "a.md", "the hook"],
  ["- [[a]] — the hook", "a", "the hook"],
])("%s is a pointer", (line, target, hook) => {
  expect(parseEntries(line)).toMatchObject([{ kind: "pointer", pointer: { link: { target }, hook } }]);
});

test.each([
  "- **Cache**: off. See [cache](cache.md).",
  "- [Docs](https://example.com) — site",
  "- `CLAUDE.md` is generated",
])("%s is a fact", (line) => expect(parseEntries(line)).toMatchObject([{ kind: "fact" }]));

test("an entry takes the lines under it, and a fence is one block", () => {
  const text = "---\na: b\n---\n# Title\n- one\n  more\n- [A](a.md)\n\n```\n# no heading\n\n- [B](b.md)\n```\n";
  const blocks = parseEntries(text).map(({ kind, line, endLine }) => `${kind} ${line}-${endLine}`);
  expect(blocks).toEqual(["heading 4-4", "fact 5-6", "pointer 7-7", "fact 9-13"]);
});

test("links are found with their lines, but not in code", () => {
  const text = "[[a|A]] `[[:digit:]]` [B](b.md) [C](c(1).md)\n```\n[[d]]\n```\n詳細はe.mdを参照";
  const found = findLinks(text).map(({ kind, target, line }) => `${kind} ${target} ${line}`);
  expect(found).toEqual(["wiki a 1", "file b.md 1", "file c(1).md 1", "mention e.md 5"]);
});

const notes = [
  { path: "feedback_no-mocks.md", name: "Real database" },
  { path: "sub/my note.md", name: null },
];

test.each([
  ["wiki", "Real database", { to: "file", path: "feedback_no-mocks.md" }],
  ["wiki", "Feedback-No_Mocks.md", { to: "file", path: "feedback_no-mocks.md" }],
  ["wiki", "not written yet", { to: "elsewhere" }],
  ["file", "./sub/my%20note.md#top", { to: "file", path: "sub/my note.md" }],
  ["file", "sub\\my note.md", { to: "file", path: "sub/my note.md" }],
  ["file", "/memory/feedback_no-mocks.md", { to: "file", path: "feedback_no-mocks.md" }],
  ["file", "gone.md", { to: "nothing", path: "gone.md" }],
  ["file", "../outside.md", { to: "elsewhere" }],
  ["mention", "README.md", { to: "elsewhere" }],
])("the %s link %s resolves", (kind, target, expected) => {
  expect(resolveLink({ path: "/memory", aliases: [], notes }, "MEMORY.md", { kind, target })).toEqual(expected);
});

test("an index's own facts and sections carry the best date known", () => {
  const text = "# Memory\n- [A](a.md)\n- Uses pnpm\n\n## Cache (2029-03-04)\n- Off\n\n## Launch\n- Due 2031-01-01\n";
  const mtimeMs = Date.parse("2030-01-01");
  expect(factsOf({ text, mtimeMs })).toMatchObject([
    { kind: "fact", title: "Uses pnpm", line: 3, dateMs: mtimeMs, dateFrom: "mtime" },
    { kind: "section", line: 5, endLine: 6, dateMs: Date.parse("2029-03-04"), dateFrom: "text" },
    { kind: "section", title: "Launch", dateFrom: "mtime" },
  ]);
});

test.each([
  ["1. [A](a.md)\n", "1. [A](a.md)\n2. [N](n.md)\n"],
  ["- Data\n  - [A](a.md)\n  - a fact\n- last\n", "- Data\n  - [A](a.md)\n  - a fact\n- last\n- [N](n.md)\n"],
])("a new entry keeps the numbering and the nesting of %j", (before, after) => {
  expect(insertEntry(before, "- [N](n.md)", { agent: false, crlf: false })).toBe(after);
});

test.each([
  [
    "its type's heading",
    "## Rules\n- [A](a.md)\n\n## Ops\n- x\n",
    "## Rules\n- [A](a.md)\n- [N](n.md)\n\n## Ops\n- x\n",
  ],
  ["its own heading", "## Never do\n- [A](a.md)\n", "## Feedback\n\n- [N](n.md)\n\n## Never do\n- [A](a.md)\n"],
  ["no label", "On production:\n- x\n", "- [N](n.md)\n\nOn production:\n- x\n"],
])("a new entry goes under %s", (_, before, after) => {
  expect(insertEntry(before, "- [N](n.md)", { agent: false, crlf: false }, "feedback")).toBe(after);
});

test("neither a table's header nor commented-out text is a fact", () => {
  const text = "- [A](a.md)\n\n| App | Port |\n|---|---|\n| api | 80 |\n\n<!--\n- old fact\n\n- [B](b.md)\n-->\n";
  expect(factsOf({ text, mtimeMs: 0 }).map((fact) => fact.text)).toEqual(["| api | 80 |"]);
});
