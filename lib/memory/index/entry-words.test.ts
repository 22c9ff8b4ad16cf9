import { expect, test } from "vitest";
import { parseEntries } from "./entries";
import { moveEntry, removeEntry, rewordPointer } from "./entry-words";

const STYLE = { bullet: "-", separator: " — " };

test.each([
  ["* [A — b](a.md): old - one  ", { hook: "new" }, "* [A — b](a.md): new  "],
  ["- **[A](a.md)** - old", { title: "[B]", hook: "x\ny" }, "- **[(B)](a.md)** - x y"],
  ["- [A](a.md)", { hook: "first" }, "- [A](a.md) — first"],
  ["- [A](a.md) — old", { title: "", hook: "" }, "- [A](a.md)"],
  ["- `a.md` — old", { title: "B", hook: "new" }, "- `a.md` — new"],
  ["- [[a]]: two  spaces", { hook: "two  spaces" }, "- [[a]]: two  spaces"],
])("rewords %s and nothing around it", (line, words, expected) => {
  expect(rewordPointer(`# T\n${line}\n  more`, 2, words, STYLE)).toBe(`# T\n${expected}\n  more`);
});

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
