import { expect, test } from "vitest";
import { parseEntries } from "./entries";
import { moveEntry, moveSection, removeEntry } from "./reorder";

test("any move keeps every entry whole and puts it where it was dropped", () => {
  const index = "# T\n\n- [A](a.md)\n  more\n- b\n\nA paragraph.\n\n## S\n- c";
  const entries = parseEntries(index);
  entries.forEach((entry, from) => {
    entries.forEach((place, to) => {
      const expected = entries.toSpliced(from, 1).toSpliced(to, 0, entry);
      const moved = parseEntries(moveEntry(index, entry, place));
      expect(moved.map(({ text }) => text)).toEqual(expected.map(({ text }) => text));
    });
  });
});

test("removing a paragraph leaves one blank line", () => {
  const index = "# T\n\nGone.\n\n- a\n";
  expect(removeEntry(index, parseEntries(index)[1])).toBe("# T\n\n- a\n");
});

const [TOP, A, B, C] = ["# T\n- loose\n\n", "## A\n- a", "## B\n- b\n### B2\n- b2", "## C\n- c"];

test.each([
  ["B to the top", 4, 1, [B, A, C], 2],
  ["A one step down", 2, 3, [B, A, C], 6],
  ["C one step up", 8, 7, [A, C, B], 4],
  ["A to the end", 2, 9, [B, C, A], 8],
])("a heading takes its section along: %s", (_, from, to, order, position) => {
  const index = `${TOP}${[A, B, C].join("\n\n")}\n`;
  expect(moveSection(index, parseEntries(index), from, to)).toEqual({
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
    expect(moveSection(index, parseEntries(index), from, to)).toBeNull();
});
