import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEntries } from "./entries";
import { rewordPointer, wordsOf } from "./entry-words";
import { formatEntry } from "./index-edit";

const STYLE = { bullet: "-", separator: " — " };

test.each([
  ["* [A — b](a.md): old - one  ", { hook: "new" }, "* [A — b](a.md): new  "],
  ["- **[A](a.md)** - old", { title: "[B]", hook: "x\ny" }, "- **[[B]](a.md)** - x y"],
  ["- [A](a.md)", { hook: "first" }, "- [A](a.md) — first"],
  ["- [A](a.md) — old", { title: "", hook: "" }, "- [A](a.md)"],
  ["- `a.md` — old", { title: "B", hook: "new" }, "- `a.md` — new"],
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
        const [entry] = parseEntries(line);
        expect([wordsOf(entry), entry.pointer.link.target]).toEqual([{ title, hook: "hook" }, "a.md"]);
      }
    }),
    { numRuns: 2000 },
  );
});
