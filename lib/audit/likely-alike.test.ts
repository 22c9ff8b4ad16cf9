import { expect, test } from "vitest";
import { likelyAlike } from "./likely-alike";

const word = (n) => n.toString(16).replace(/\d/g, (digit) => "ghijklmnop"[digit]);
const text = (seed) => `the note about ${Array.from({ length: 30 }, (_, i) => word(5000 + seed * 30 + i)).join(" ")}`;
const others = Array.from({ length: 500 }, (_, i) => text(i + 1));

test.each([2, 40])("%i light edits of one text are passed on, and unlike texts are not", (count) => {
  const copies = Array.from({ length: count }, (_, i) => `${text(0)} ${word(900_000 + i)}`);
  expect(likelyAlike([...others, ...copies], (item) => item)).toEqual(copies);
});
