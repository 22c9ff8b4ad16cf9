import { expect, test } from "vitest";
import { atOnce } from "@/lib/memory/util/steps";
import { groupsOf, nearestAmong, similarPairs } from "./pairs";

const self = (text: string) => text;
const OTHERS = ["Deploys go out on Tuesday from the release branch.", "The staging database resets every night."];

test.each([
  ["Never mock the database in integration tests.", "Integration tests must hit a real database, no mocking."],
  ["Não faça commit direto na branch principal.", "Nunca fazer commits diretos na branch principal"],
  ["提交之前必须运行全部测试", "每次提交之前都必须运行全部测试。"],
  ["コミットする前に必ずテストを実行する", "コミット前にテストを実行すること"],
])("finds a rewording of %s", (a, b) => {
  expect(similarPairs([a, ...OTHERS, b], self, { threshold: 0.5 })).toMatchObject([{ a, b }]);
});

test("case, accents and line endings make no difference", () => {
  const pairs = similarPairs(["Café opens\r\nearly Monday", "cafe OPENS\nearly monday"], self, { threshold: 0.5 });
  expect(pairs.map(({ score }) => score)).toEqual([1]);
});

test("a text's nearest few come closest first, without the unrelated", () => {
  const near = ["Run the linter before pushing.", "The linter runs on staged files, with the formatter."];
  const own = "Run the linter before each push";
  expect(atOnce(nearestAmong([own, ...OTHERS, ...near.toReversed()], self))(own)).toEqual(near);
});

test("hundreds of copies are one group, found without meeting every pair", () => {
  const items = Array.from({ length: 2000 }, (_, id) => ({ id, text: "Squash commits when merging branches" }));
  let met = 0;
  const pairs = similarPairs(items, ({ text }) => text, { threshold: 0.9, accept: () => ++met > 0 });
  expect(groupsOf(pairs).map((group) => group.length)).toEqual([2000]);
  expect(met).toBeLessThan(2000 * 40);
});
