import { expect, test } from "vitest";
import { mergeEdits } from "./three-way";

test.each([
  ["alone", "Start\n", "Mine\n", "Theirs\n", "Theirs"],
  ["in a list", "- a\n- start\n- z\n", "- a\n- mine\n- z\n", "- a\n- theirs\n- z\n", "- theirs"],
])("a line that both wrote over overlaps, with no word in common: %s", (_, base, mine, theirs, overlap) => {
  expect(mergeEdits(base, mine, theirs)).toEqual({ overlap });
});

test("their new line, in the place of one that both removed, stays", () => {
  expect(mergeEdits("- a\n- gone\n- z\n", "- a\n- z\n", "- a\n- new\n- z\n")).toEqual({ text: "- a\n- new\n- z\n" });
});
