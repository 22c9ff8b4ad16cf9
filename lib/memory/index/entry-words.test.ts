import fc from "fast-check";
import { expect, test } from "vitest";
import { formatEntry, noteEntriesIn, rewordPointer, wordsOf } from "./entry-words";
import { parseIndex } from "./tree";

const STYLE = { bullet: "-", separator: " — " };

test.each([
  ["* [A — b](a.md): old - one  ", { hook: "new" }, "* [A — b](a.md): new  "],
  ["- **[A](a.md)** - old", { title: "[B]", hook: "x\ny" }, "- **[[B]](a.md)** - x y"],
  ["- [A](a.md)", { hook: "first" }, "- [A](a.md) — first"],
  ["- [A](a.md) — old", { title: "", hook: "" }, "- [A](a.md)"],
  ["- `a.md` — old", { title: "B", hook: "new" }, "- `a.md` — new"],
  ["- [A](a.md) — old <!-- why -->", { hook: "new" }, "- [A](a.md) — new <!-- why -->"],
  ["| 2031 | [A](a.md) | old |", { title: "B", hook: "a | b" }, "| 2031 | [B](a.md) | a \\| b |"],
  ["- [A][1] — old\n\n[1]: a.md\n", { title: "B", hook: "new" }, "- [B][1] — new\n\n[1]: a.md\n"],
  ["- [A] — old\n\n[A]: a.md\n", { title: "B" }, "- [B][A] — old\n\n[A]: a.md\n"],
  ["- [[a]]: two  spaces", { hook: "two  spaces" }, "- [[a]]: two  spaces"],
])("rewords %s and nothing around it", (line, words, expected) => {
  expect(rewordPointer(`# T\n${line}\n  more`, 2, words, STYLE)).toBe(`# T\n${expected}\n  more`);
});

test("any title reads back as it was typed", () => {
  const titles = fc.string({ unit: fc.constantFrom(..."a[]\\()*", "[0]", "]("), minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(titles, (title) => {
      const added = formatEntry({ title, path: "a.md", hook: "hook" }, STYLE);
      for (const line of [added, rewordPointer("- [Old \\]](a.md) — hook", 1, { title }, STYLE)]) {
        const [entry] = noteEntriesIn(parseIndex(line));
        expect([wordsOf(entry), entry.link.target]).toEqual([{ title, hook: "hook" }, "a.md"]);
      }
    }),
    { numRuns: 2000 },
  );
});
