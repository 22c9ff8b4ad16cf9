import { expect, test } from "vitest";
import { readableExcerpt } from "./excerpt";

test.each([
  ["**Why:** the `tests` passed", "Why: the tests passed"],
  ["description: Tests use Postgres", "Tests use Postgres"],
  ["name: real-tests", "Its description"],
  ["- [Database](tests.md)", "- [Database](tests.md)"],
])("%s", (line, shown) => expect(readableExcerpt(line, ["test"], "Its description")).toBe(shown));

test.each([
  ["word ".repeat(30), /^…(word ){4}test$/],
  ["語".repeat(90), /^…語{12}test$/],
])("a late match comes into view", (lead, shown) => expect(readableExcerpt(`${lead}test`, ["test"])).toMatch(shown));
