import fc from "fast-check";
import { expect, test } from "vitest";
import { meaningsIn, randomIndex } from "@/e2e/support/meaning";
import { parseEntries } from "@/lib/memory/index/entries";
import { editIndex, printIndex } from "@/lib/memory/index/print";
import { removeLines } from "@/lib/memory/index/remove";
import { ancestorsOf, descendantsOf, parseIndex, textOf } from "@/lib/memory/index/tree";

const RUNS = { numRuns: Number(process.env.RUNS ?? 60) };
const scrap = fc.constantFrom(
  ...["- ", "1. ", "  ", "\t", "\n", "\n", "\n\n", "# ", "## ", "```", "<!--", "-->", "| a |", "|---|", "---", "==="],
  ...["[A](a.md)", "word", "Label:", "[1]: a.md", "> "],
);
const anyText = fc.array(scrap, { maxLength: 40, size: "max" }).map((scraps) => scraps.join(""));

test("printing a parsed index gives the same bytes, whatever it holds", () => {
  const property = fc.property(fc.oneof(anyText, randomIndex()), (text) => {
    expect(printIndex(parseIndex(text))).toBe(text);
  });
  fc.assert(property, { numRuns: RUNS.numRuns * 20 });
});

test("nesting agrees with remark on well-formed text", () => {
  const property = fc.property(randomIndex(), (text) => {
    const markOf = (node) => textOf(node).match(/w\d+x/)?.[0] ?? [];
    const ours = descendantsOf(parseIndex(text).root).flatMap((node) => {
      const marks =
        node.kind === "comment"
          ? []
          : (textOf(node)
              .replace(/<!--.*/, "")
              .match(/w\d+x/g) ?? []);
      return marks.map((mark) => [mark, [ancestorsOf(node).flatMap(markOf).join(" > ")]]);
    });
    expect(new Map(ours)).toEqual(meaningsIn(text));
  });
  fc.assert(property, RUNS);
});

test("commented-out text is never an entry", () => {
  const property = fc.property(randomIndex(), (text) => {
    const entries = parseEntries(text);
    expect(entries.filter((entry) => /^\W*cw\d/.test(entry.text))).toEqual([]);
    expect(entries.flatMap(({ links }) => links).filter(({ label }) => label.startsWith("cw"))).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test.each([
  ["two spaces under a number", "1. Prod\n  - child", "1. Prod"],
  ["a label", "On production:\n\n- child", "On production:"],
  ["an entry that is commented out between", "- Prod\n<!-- - old -->\n  - child", "- Prod"],
  ["an underlined heading", "Prod\n----\n- child", "Prod"],
])("%s makes a parent, as its writer meant", (_, text, parent) => {
  expect(descendantsOf(parseIndex(text).root).at(-1).parent.lines[0]).toBe(parent);
});

test("removing a line never hands its neighbour to another item", () => {
  expect(removeLines("- a\n - b\n  - c\n", [{ line: 2, endLine: 2 }])).toBe("- a\n- c\n");
});

test("an edit that would change another line's meaning is refused", () => {
  const closeIt = ({ root }) => {
    root.children.at(-1).lines = ["- last -->"];
  };
  expect(() => editIndex("<!-- never closed\n\n- a\n- last\n", closeIt)).toThrow("would change what line");
});
