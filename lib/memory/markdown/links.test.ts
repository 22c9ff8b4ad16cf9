import fc from "fast-check";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import { visit } from "unist-util-visit";
import { expect, test } from "vitest";
import { findLinks } from "./links";

// Pages render with remark, but parsing every note with it would take a minute on a large home. So links are found
// by a scan, and this keeps the two in agreement.
const parser = remark().use(remarkGfm);

const inline = fc.constantFrom(
  ...["plain words", "**bold**", "a [bracket] alone", "(an aside)", "`[code](not-a-link.md)`", "``a ` [b](c.md)``"],
  ...["[One](one.md)", "[Shop — Billing (v2)](dir/two.md)", '[titled](three.md "A title")', "[spaced](<my note.md>)"],
  ...["[`code` label](four.md#part)", "[a [nested] label](five.md)", "[parens](six(old).md)", "**[bold](seven.md)**"],
  ...["[half \\] open](eight.md)", "[\\[ too](nine.md)"],
);
const line = fc.array(inline, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(" "));
const block = fc
  .tuple(
    fc.constantFrom("%", "- %", "1. %", "> %", "## %", "```\n%\n```", "~~~md\n%\n~~~", "| a |\n|---|\n| % |"),
    line,
  )
  .map(([shape, text]) => shape.replace("%", () => text));

test("the scan finds the links that remark does", () => {
  fc.assert(
    fc.property(fc.array(block, { maxLength: 6 }), (blocks) => {
      const text = blocks.join("\n\n");
      const parsed = [];
      visit(parser.parse(text), "link", ({ url, position }) => void parsed.push([url, position.start.line]));
      const scanned = findLinks(text).filter(({ kind }) => kind === "file");
      expect(scanned.map(({ target, line }) => [target, line])).toEqual(parsed);
    }),
  );
});
