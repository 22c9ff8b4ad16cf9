import { expect, test } from "vitest";
import { plainText } from "./words";

test.each(["\n", "\r\n"])("a table reads as its cells, with %j between rows", (lineBreak) => {
  const table = ["| Pack | Size |", "|---|:-:|", "| Alder | 18 MB |", "Run a | b."].join(lineBreak);
  expect(plainText(table)).toBe("Pack, Size; Alder, 18 MB; Run a | b.");
});
