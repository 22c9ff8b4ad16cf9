import { expect, test } from "vitest";
import { findImports } from "./imports";
import { loadIndex } from "./load";

// The text that loads is checked against the client's answers in e2e/client. These are the positions that pages draw.

const project = (raw: string) => loadIndex(raw, { agent: false });
const HEAD = "---\na: 1\n---\n\nA\n\n<!-- one\n\ntwo -->\n\nB\n<!-- three --> C\n";

test.for(["\n", "\r\n"])("the cut and the stripped lines are lines of the file, with %j endings", (ending) => {
  const load = project(`${HEAD}${"fact\n".repeat(300)}`.replaceAll("\n", ending));
  expect(load).toMatchObject({ lines: 304, loadedLines: 200, cutAt: 209, strippedLines: [1, 2, 3, 4, 7, 8, 9, 10] });
});

test("an agent's frontmatter and comments count as lines", () => {
  const load = loadIndex(`${HEAD}${"fact\n".repeat(300)}`, { agent: true });
  expect(load).toMatchObject({ lines: 312, loadedLines: 200, cutAt: 201, strippedLines: [] });
});

test("a line that loads only in part is where the cut is", () => {
  expect(project(`\n\n${"x".repeat(25_001)}`)).toMatchObject({ loadedLines: 1, loadedChars: 25_000, cutAt: 3 });
});

test("nothing of an index over 4 MiB loads", () => {
  expect(project("é\n".repeat(1_500_000))).toMatchObject({ text: "", loadedLines: 0, cutAt: 1 });
});

test("an import is reported on its own line, past frontmatter, code and comments", () => {
  expect(findImports("---\na: 1\n---\n\n```\n@a.md\n```\n<!--\n@b.md\n-->\nSee\n@a.md.\n")).toEqual([
    { target: "a.md", line: 12 },
  ]);
});
