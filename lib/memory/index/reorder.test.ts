import { expect, test } from "vitest";
import { parseEntries } from "./entries";
import { removeLines } from "./remove";
import { moveEntry as move } from "./reorder";

test("any move of an entry keeps every entry whole and puts it where it was dropped", () => {
  const index = "# T\n\n- [A](a.md)\n  more\n- b\n\nA paragraph.\n\n## S\n- c";
  const entries = parseEntries(index);
  entries.forEach((entry, from) => {
    entries.forEach((_, to) => {
      if (entry.depth || to === from) return;
      const expected = entries.toSpliced(from, 1).toSpliced(to, 0, entry);
      expect(parseEntries(move(index, from, to).text).map(({ text }) => text)).toEqual(
        expected.map(({ text }) => text),
      );
    });
  });
});

const TABLE = "| h |\n|---|\n| 1 |\n| 2 |\n";
const NESTED = "- [P](p.md)\n  - [A](a.md)\n  - [B](b.md)\n";

test.each([
  ["a row stays under its header", `- x\n\n${TABLE}`, 3, 0, "- x\n\n| h |\n|---|\n| 2 |\n| 1 |\n"],
  ["the first row goes no higher", TABLE, 1, 0, undefined],
  ["an item passes a whole table", `- x\n\n${TABLE}`, 0, 1, `${TABLE}\n- x\n`],
  ["a parent takes its children", `${NESTED}- y\n`, 0, 1, `- y\n${NESTED}`],
  ["a child stays under its parent", `${NESTED}- y\n`, 1, 3, "- [P](p.md)\n  - [B](b.md)\n  - [A](a.md)\n- y\n"],
])("%s", (_, index, from, to, expected) => expect(move(index, from, to)?.text).toBe(expected));

test("removing a paragraph leaves one blank line", () => {
  const index = "# T\n\nGone.\n\n- a\n";
  expect(removeLines(index, [parseEntries(index)[1]])).toBe("# T\n\n- a\n");
});

const TOP = "# T\n- loose\n\n";
const A = "## A\n- a";
const B = "## B\n- b\n### B2\n- b2";
const C = "## C\n- c";

test.each([
  ["B to the top", 4, 1, [B, A, C], 2],
  ["A one step down", 2, 3, [B, A, C], 6],
  ["C one step up", 8, 7, [A, C, B], 4],
  ["A to the end", 2, 9, [B, C, A], 8],
])("a heading takes its section along: %s", (_, from, to, order, position) => {
  const index = `${TOP}${[A, B, C].join("\n\n")}\n`;
  expect(move(index, from, to)).toEqual({
    text: `${TOP}${order.join("\n\n")}\n`,
    position,
  });
});

test("the title, the first section upwards and the last downwards stay", () => {
  const index = `${TOP}${A}\n${C}\n`;
  for (const [from, to] of [
    [0, 3],
    [2, 1],
    [4, 5],
  ])
    expect(move(index, from, to)).toBeNull();
});

test.each([`${TOP}${A}\n- a2\n\n${C}\n`, "## A\n\n- a\n- a2\n\n## C\n\n- c\n"])(
  "down and up again changes nothing in %j",
  (index) => {
    const from = parseEntries(index).findIndex(({ text }) => text === "- a2");
    const { text, position } = move(index, from, from + 1);
    expect(text).toMatch(/## C\n+- a2\n- c/);
    expect(move(text, position, position - 1).text).toBe(index);
  },
);
