import fc from "fast-check";
import { expect, test } from "vitest";
import { clientFields } from "./client/client-fields";
import { loadIndex } from "./client/load";
import { parseEntries } from "./index/entries";
import { factsOf } from "./index/facts";
import { findLinks } from "./markdown/links";
import { resolveLink } from "./markdown/resolve-link";
import { readFrontmatter } from "./note/frontmatter";
import { readNoteFields } from "./note/note";
import { writeRuleForm } from "./note/rule-edit";
import { readRuleForm } from "./note/rule-form";

const PIECES = [
  ...["\n", "\n", "\n\n", "  ", "\t", "---\n", "name: ", "description: ", "metadata:", "type: ", "modified: "],
  ...["2031-04-05", "- ", "## ", "```", "~~~", "<!--", "-->", "[[", "]]", "](", "a.md", "../", "%E0", "\\U00110000"],
  ...[
    "**Why:**",
    "**How to apply:** ",
    "## Why",
    "&a ",
    "*a",
    "!!",
    "__proto__: ",
    "word",
    "é",
    "日本",
    "🎉",
    "\ud800",
    "\0",
  ],
  ..."[](){}\"'`\\|>#:,",
];
const soup = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 60, size: "max" });
const anyText = fc.oneof(
  soup,
  fc.tuple(soup, soup).map(([block, body]) => `---\nname: ${block}\n---\n${body}`),
);
const forAnyText = (check: (text: string) => void) => fc.assert(fc.property(anyText, check), { numRuns: 1000 });

test("any frontmatter is read, with its fields inside its block", () =>
  forAnyText((text) => {
    expect(readNoteFields(text, 0, 0).modifiedMs).not.toBeNaN();
    clientFields(text);
    const { fields = [], block } = readFrontmatter(text) ?? {};
    for (const { start, end } of fields) expect(block.start <= start && start <= end && end <= block.end).toBe(true);
  }));

test("any index splits into entries that do not overlap", () =>
  forAnyText((text) => {
    let last = 0;
    for (const { line, endLine } of parseEntries(text)) {
      expect(last < line && line <= endLine).toBe(true);
      last = endLine;
    }
    for (const fact of factsOf({ text, mtimeMs: 0 })) expect(text).toContain(fact.text);
    const { lines, loadedLines } = loadIndex(text, { agent: false });
    expect(loadedLines).toBeLessThanOrEqual(lines);
  }));

test("any link's target is where it says, and resolves to nothing above its folder", () =>
  forAnyText((text) => {
    for (const link of findLinks(text)) {
      expect(text.slice(link.targetSpan.start, link.targetSpan.end)).toBe(link.target);
      const { path = "" } = resolveLink({ path: "/memory", aliases: [], notes: [] }, "a.md", link);
      expect(path.split("/")).not.toContain("..");
    }
  }));

test("any rule form saved unchanged keeps every character", () =>
  forAnyText((text) => {
    const { rule, why, howToApply } = readRuleForm(text);
    expect(writeRuleForm(text, { rule: rule.value, why: why?.value, howToApply: howToApply?.value })).toBe(text);
  }));
