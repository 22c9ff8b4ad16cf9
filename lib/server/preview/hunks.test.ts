import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf } from "./hunks";

const text = fc
  .array(fc.constantFrom(..."abcdefgh", ""), { maxLength: 40 })
  .map((lines) => lines.map((line) => `${line}\n`).join(""));

test("the hunks turn the one text into the other, at the lines that they name", () => {
  const property = fc.property(text, text, (before, after) => {
    const old = before.split("\n");
    const next = after.split("\n");
    const hunks = hunksOf(before, after).map((hunk) => {
      const without = (mark) => hunk.lines.filter((line) => line[0] !== mark).map((line) => line.slice(1));
      const oldLines = without("+").length;
      const newLines = without("-").length;
      expect(old.slice(hunk.oldStart - 1).slice(0, oldLines)).toEqual(without("+"));
      expect(next.slice(hunk.newStart - 1).slice(0, newLines)).toEqual(without("-"));
      return { ...hunk, oldLines, newLines };
    });
    expect(applyPatch(before, { hunks })).toBe(after);
  });
  fc.assert(property, { seed: 1 });
});

test("thousands of scattered removals are each shown, with three lines around them", () => {
  const lines = Array.from({ length: 40_000 }, (_, n) => `entry ${n}\n`);
  const hunks = hunksOf(lines.join(""), lines.filter((_, n) => n % 8 !== 3).join(""));
  expect(hunks).toHaveLength(5000);
  const shown = [" entry 8", " entry 9", " entry 10", "-entry 11", " entry 12", " entry 13", " entry 14"];
  expect(hunks[1]).toEqual({ oldStart: 9, newStart: 8, lines: shown });
});

test("a line break that is added at the end is a change", () => {
  expect(hunksOf("a", "a\n")).toEqual([{ oldStart: 1, newStart: 1, lines: ["-a", "+a"] }]);
});
