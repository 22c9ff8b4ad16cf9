import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/memory/text/dates";
import type { Row } from "@/lib/server/browse/views";
import { CELL, layOut } from "./layout";

test("a file dated 1970 sits at the edge and leaves the bands their room", () => {
  const now = Date.UTC(2031, 0);
  const rows = [0, now].map((dateMs) => ({ kind: "note", type: "user", dateMs }) as Row);
  const { dots, xOf } = layOut(rows, 1000, 200, now);
  expect(dots[0]?.x).toBeLessThan(2 * CELL);
  expect(xOf(now) - xOf(now - 30 * DAY_MS)).toBeGreaterThan(120);
});
