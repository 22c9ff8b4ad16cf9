import fc from "fast-check";
import { expect, test } from "vitest";
import { withMemoryDirectory, withoutMemoryDirectory } from "./memory-setting";

test("setting and removing the directory gives any settings file back", () => {
  const settings = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(settings, fc.constantFrom("", " ", "\t", "    "), fc.string(), (values, indent, dir) => {
    const text = `\n${JSON.stringify(values, null, indent)}  `;
    const set = withMemoryDirectory("f", text, dir);
    expect(JSON.parse(set)).toEqual({ ...JSON.parse(text), autoMemoryDirectory: dir });
    expect(withoutMemoryDirectory("f", set)).toBe(text);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test("of two keys the one that counts is set, and both are removed", () => {
  const text = '{"autoMemoryDirectory":"/a", "n":1.0, "autoMemoryDirectory" : "/b"}';
  expect(withMemoryDirectory("f", text, "~/c")).toBe(text.replace("/b", "~/c"));
  expect(withoutMemoryDirectory("f", text)).toBe('{"n":1.0}');
});

test.each(["{ // why\n}", '{"a":1,}', "[]"])("refuses %j, which the client ignores", (text) => {
  expect(() => withMemoryDirectory("settings.local.json", text, "~/a")).toThrow(/^settings.local.json is not .*JSON/);
});
