import fc from "fast-check";
import { expect, test } from "vitest";
import { stampModified } from "./frontmatter-edit";
import { readFormFields, writeFormFields } from "./note-edit";
import { mergedText, mergeLines, mergeNote, overlapsOf } from "./three-way";

const NOTES = [
  "---\nname: a\ndescription: b\ntype: feedback\n---\n\nRule.\n\n**Why:** c\n**How to apply:** d\n",
  "---\nname: a\nmetadata:\n  modified: 2026-01-01\n---\nRule. **Why:** c **How to apply:** d",
  "---\nname: a\n---\n\nRule.\n",
];
const KEYS = ["name", "description", "type", "rule", "why", "howToApply"];

test("edits to two different fields always merge, whatever the stamp", () => {
  for (const base of NOTES) {
    for (const [their, my] of KEYS.flatMap((a) => KEYS.filter((b) => b !== a).map((b) => [a, b]))) {
      const theirs = stampModified(writeFormFields(base, { [their]: "theirs" }), 1e12);
      const merge = mergeNote(base, theirs, writeFormFields(base, { [my]: "mine" }));
      expect(overlapsOf(merge), `${their} and ${my} in ${base}`).toEqual([]);
      expect(readFormFields(mergedText(merge))).toEqual({ ...readFormFields(base), [their]: "theirs", [my]: "mine" });
    }
  }
});

test("one field changed on both sides is an overlap, and only that line", () => {
  const [base] = NOTES;
  const theirs = writeFormFields(base, { why: "theirs", howToApply: "also theirs" });
  const merge = mergeNote(base, theirs, writeFormFields(base, { why: "mine" }));
  expect(overlapsOf(merge)).toEqual([{ base: ["**Why:** c"], theirs: ["**Why:** theirs"], mine: ["**Why:** mine"] }]);
  expect(mergedText(merge, () => "theirs")).toBe(theirs);
  expect(mergedText(merge, () => "mine")).toContain("**Why:** mine\n**How to apply:** also theirs");
});

test("two different stamps are no conflict", () => {
  const base = NOTES[1];
  const merge = mergeNote(base, stampModified(base, 1e12), `${stampModified(base, 2e12)}\n\n## More`);
  expect(merge.every(Array.isArray)).toBe(true);
});

test("no line that either side wrote is lost, and none that either removed comes back unasked", () => {
  const base = ["a", "b", "c", "d", "e", "f"];
  const side = (mark) =>
    fc
      .array(fc.constantFrom("keep", "keep", "drop", "change", "add"), { minLength: 6, maxLength: 6 })
      .map((acts) =>
        base.flatMap((line, i) => ({ keep: [line], drop: [], change: [line + mark], add: [line, i + mark] })[acts[i]]),
      );
  const property = fc.property(side("T"), side("M"), (theirs, mine) => {
    const merge = mergeLines(...[base, theirs, mine].map((lines) => `${lines.join("\n")}\n`));
    const merged = mergedText(merge, () => "both").split("\n");
    for (const line of [...theirs, ...mine]) {
      if (!base.includes(line) || (theirs.includes(line) && mine.includes(line))) expect(merged).toContain(line);
    }
    if (overlapsOf(merge).length) return;
    for (const line of base) expect(merged.includes(line)).toBe(theirs.includes(line) && mine.includes(line));
  });
  fc.assert(property, { numRuns: 800 });
});

test("keeping both wordings of Why leaves one label", () => {
  const [base] = NOTES;
  const merge = mergeNote(base, ...["theirs", "mine"].map((why) => writeFormFields(base, { why })));
  expect(readFormFields(mergedText(merge, () => "both"))).toMatchObject({ why: "theirs\nmine", howToApply: "d" });
});
