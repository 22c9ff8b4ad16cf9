import { expect, test } from "vitest";
import { register } from "./features";

test("two features cannot register one name", () => {
  expect(register([{ save: 1 }, undefined, { open: 2 }])("open")).toBe(2);
  expect(() => register([{ save: 1 }, { save: 2 }])).toThrow('Two features register "save"');
});
