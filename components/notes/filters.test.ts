import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/memory/text/dates";
import { isFiltered, readFilters } from "./filters";

const now = Date.UTC(2031, 0);
const read = (query) => readFilters((name) => new URLSearchParams(query).get(name), now);

test.each(["from=1e20", "to=-1e20", "from=soon", "to=Infinity", "age=old", "age=1e99-", "type=memo", "reach=toString"])(
  "%s filters nothing",
  (query) => expect(isFiltered(read(query))).toBe(false),
);

test("an age and a chosen range narrow each other", () => {
  expect(read("age=90-").range).toEqual([-Infinity, now - 90 * DAY_MS]);
  expect(read(`age=0-30&to=${now - DAY_MS}`).range).toEqual([now - 30 * DAY_MS, now - DAY_MS]);
});
