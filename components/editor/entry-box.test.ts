import { expect, test } from "vitest";
import { followText, openBox, typeInBox } from "./entry-box";

const INDEX = "- a\n- b\n- c\n";

test("a bullet with no words never reaches the index", () => {
  const box = openBox(INDEX, 4, 0);
  expect(typeInBox(box, "- ").text).toBe(INDEX);
  expect(typeInBox(box, "- d\n- ").text).toBe(`${INDEX}- d\n`);
  expect(typeInBox(typeInBox(box, "- d"), "-").text).toBe(INDEX);
});

test.each([
  ["- new\n- a\n- b\n- c\n- end\n", "- b\n", "- new\n- a\n- X\n- c\n- end\n"],
  ["- b\n- c\n", "- b\n", "- X\n- c\n"],
  ["- a\n- b\n- b2\n- c\n", "- b\n", "- a\n- X\n- b2\n- c\n"],
  ["- A\n- B\n- C\n", "- B", "- A\n- X\n- C\n"],
  ["- a\n- c\n", "- ", "- a\n- X\n- c\n"],
  ["", "- ", "- X\n"],
])("a box follows its line into %j", (text, value, typedOn) => {
  const box = followText(typeInBox(openBox(INDEX, 2, 1), "- b\n"), text);
  expect(box.value).toBe(value);
  expect(typeInBox(box, "- X").text).toBe(typedOn);
});
