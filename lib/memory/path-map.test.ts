import { expect, test } from "vitest";
import { mapPath, mapSlug } from "./path-map";

test.each([
  ["/home/ana", "/Users/ana", "/home/ana/code/app", "/Users/ana/code/app"],
  ["/home/ana/", "/Users/ana/", "/home/ana/app", "/Users/ana/app"],
  ["/home/an", "/Users/an", "/home/ana/app", "/home/ana/app"],
  ["c:/users/ana", "/home/ana", "C:\\Users\\Ana\\code\\My App", "/home/ana/code/My App"],
  ["/home/ana", "D:\\", "/home/ana/code/app", "D:\\code\\app"],
  ["/", "/mnt/old", "/srv/app", "/mnt/old/srv/app"],
])("%s=%s takes %s to %s", (from, to, path, mapped) => expect(mapPath([{ from, to }], path)).toBe(mapped));

test("the most specific mapping wins, for a path and for a slug", () => {
  const mappings = [
    { from: "C:\\Users\\ana", to: "/home/ana" },
    { from: "C:\\Users\\ana\\work", to: "/srv" },
  ];
  expect(mapPath(mappings, "C:\\Users\\ana\\work\\api")).toBe("/srv/api");
  expect(mapSlug(mappings, "c--Users-ana-work-my_api")).toBe("-srv-my_api");
  expect(mapSlug(mappings, "C--Users-anabel-app")).toBe("C--Users-anabel-app");
});
