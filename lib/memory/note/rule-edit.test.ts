import fc from "fast-check";
import { expect, test } from "vitest";
import { readFormFields, writeFormFields } from "./note-edit";

const HEAD = "---\nname: a\ntype: feedback\n---\n\n";

test.each([
  ["why", "R.\n\n> **Why:** OLD\n> **How to apply:** h\n"],
  ["why", "R.\n\n  - **Why:** OLD\n  - **How to apply:** h\n"],
  ["why", "R.\n\n1. **Why:** OLD\n2. **How to apply:** h\n"],
  ["why", "R.\n\n## **Why**\nOLD\n\n## **How to apply**\nh\n"],
  ["why", "R.\n\n*Why:* OLD\n\n*How to apply:* h\n"],
  ["why", "R.\n\n**Why (in March):** OLD\n"],
  ["why", "R.\n\n**Pourquoi\u00a0:** OLD\n"],
  ["why", "R. Why: a word.\n\n**Why:** OLD\n"],
  ["rule", "**Rule:** OLD\n\n**Why:** w\n"],
  ["rule", "# T\n\n## Context\n\nc\n\n## Rule\n\nOLD\n\n## Why\n\nw\n"],
  ["howToApply", "R.\n\n**How to apply:** OLD\n\nRelated: [[b]]\n"],
  ["howToApply", "R.\n\n**How to apply:** OLD\n\n---\n\nA footer.\n"],
  ["howToApply", "R.\n\n**How to apply:** OLD\n**Source:** a call\n"],
  ["howToApply", "R.\n\n**Why:** w\n**How to apply:** OLD\n\nA second rule.\n\n**Why:** w2\n"],
  ["howToApply", "R.\n\n- **Why**: w\n- **How to apply**: OLD\n- See also [[b]]\n"],
  ["howToApply", "R.\n\n* **How to apply**: OLD\n\nA closing word.\n"],
])("a new %s replaces only the old one in %j", (key, body) =>
  expect(writeFormFields(HEAD + body, { [key]: "new" })).toBe(HEAD + body.replace("OLD", "new")),
);

test.each([
  ["R.\n\n**Why:** w\n**How to apply:** h", { why: "" }, "R.\n\n**How to apply:** h"],
  ["R.\n\n**Why:** w\n", { rule: "" }, "**Why:** w\n"],
  ["R.\n\n**Why:** w\n", { why: "```\ncode\n```" }, "R.\n\n**Why:**\n```\ncode\n```\n"],
  ["R. Why: w. How to apply: h\n", { why: "no stop" }, "R. Why: no stop\nHow to apply: h\n"],
  ["R.\n\n**Why:** w\n", { why: "a\n## b" }, "R.\n\n**Why:**\n<!-- field -->\na\n## b\n<!-- end of field -->\n"],
  ["R.\n\n**Why:**\n<!-- field -->\na\n## b\n<!-- end of field -->\n", { why: "a" }, "R.\n\n**Why:**\na\n"],
  [
    "R.\n\n- **How to apply**: h\n- See also b\n",
    { howToApply: "- a\n  - b\n\nc" },
    "R.\n\n- **How to apply**:\n  - a\n    - b\n\n  c\n- See also b\n",
  ],
  ["R.\n\n* **Why**:\n* See also b\n", { why: "- a" }, "R.\n\n* **Why**:\n  - a\n* See also b\n"],
  ["R.\n\n- **Why**:\n    - a\n    - b\n", { why: "- a\n- c" }, "R.\n\n- **Why**:\n    - a\n    - c\n"],
  ["R.\n\n- **Why**: w\n", { howToApply: "So:\n- a" }, "R.\n\n- **Why**: w\n\n- **How to apply**: So:\n  - a\n"],
])("%j with %j", (body, fields, result) => expect(writeFormFields(HEAD + body, fields)).toBe(HEAD + result));

test("headings, lines across, labels and fences typed in any field read back", () => {
  const pieces = ["\n", "\n\n", "## ", "# ", "---", "```", "`", "**Why:** ", ". Why: ", "**Note:** ", "- ", "a", "$&"];
  const value = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 }).map((text) => text.trim());
  const fields = fc.record({ rule: value, why: value, howToApply: value }, { requiredKeys: [] });
  const body = fc.constantFrom(
    "",
    "R.",
    "R.\n\n**Why:** w\n**How to apply:** h\n",
    "R.\n\n- **Why**: w\n- **How to apply**: h\n- See also b\n\n## Log\n\nkept\n",
    "R. **Why:** w **How to apply:** h",
    "## Rule\n\nR.\n\n## Why\n\nw\n\n## Log\n\nkept\n",
  );
  const property = fc.property(body, fields, (text, typed) => {
    const after = writeFormFields(HEAD + text, typed);
    expect(readFormFields(after)).toEqual({ ...readFormFields(HEAD + text), ...typed });
    expect(after.includes("\n## Log\n\nkept\n")).toBe(text.includes("## Log"));
  });
  fc.assert(property, { numRuns: 1000 });
});

test.each([
  ["description: old  # mine", { description: "new" }, 'description: "new"  # mine'],
  ["description: PR #77", { description: "new" }, "description: new"],
  ["description: a: b # c", { description: "new" }, "description: new"],
  ["name: a", { name: "2031-04-05T09:30:00Z" }, 'name: "2031-04-05T09:30:00Z"'],
  ["name: a\nmetadata:\n  - x", { type: "user" }, "name: a\nmetadata:\n  - x\ntype: user"],
])("frontmatter %j with %j", (block, fields, result) =>
  expect(writeFormFields(`---\n${block}\n---\n`, fields)).toBe(`---\n${result}\n---\n`),
);
