import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/memory/text/dates";
import { BANDS, bandOf, columnRanges, lanesOf, spotAfterKey } from "./layout";

const now = Date.UTC(2031, 0);
const aged = (days, folderId = "a") => ({ folderId, dateMs: now - days * DAY_MS });

test.each([1, 2, 7, 10])("with %i columns in a band, every note is in one cell, under its own band", (perBand) => {
  const rows = [22_000, 400, 180, 179.9, 90, 89.9, 30, 29.9, 0, -3].map((days) => aged(days));
  const ranges = columnRanges(rows, perBand, now);
  const [{ cells }] = lanesOf(rows, ranges, ({ folderId }) => folderId);
  expect(ranges).toHaveLength(perBand * BANDS.length);
  const placed = cells.flatMap(({ column, rows }) => rows.map(({ dateMs }) => ({ column, dateMs })));
  expect(placed.map(({ column }) => Math.floor(column / perBand))).toEqual([0, 0, 0, 1, 1, 2, 2, 3, 3, 3]);
  for (const { column, dateMs } of placed) {
    expect(ranges.filter(([from, to]) => from <= dateMs && dateMs <= to)).toEqual([ranges[column]]);
    expect(bandOf(dateMs, now)).toBe(Math.floor(column / perBand));
  }
});

test("a file dated 1970 leaves the other old notes their own columns", () => {
  const rows = [aged(22_000), aged(1000), aged(200)];
  const [{ cells }] = lanesOf(rows, columnRanges(rows, 5, now), () => "a");
  expect(cells.map(({ column }) => column)).toEqual([0, 1, 4]);
});

test("keys skip empty cells, stop at the edges, and change lane to the nearest cell", () => {
  const rows = [aged(300), aged(100), aged(1), aged(50, "b")];
  const lanes = lanesOf(rows, columnRanges(rows, 1, now), ({ folderId }) => folderId);
  const from = { lane: 0, column: 1 };
  expect(spotAfterKey(lanes, from, "ArrowRight")).toEqual({ lane: 0, column: 3 });
  expect(spotAfterKey(lanes, from, "Home")).toEqual({ lane: 0, column: 0 });
  expect(spotAfterKey(lanes, from, "ArrowUp")).toEqual(from);
  expect(spotAfterKey(lanes, from, "ArrowDown")).toEqual({ lane: 1, column: 2 });
  expect(spotAfterKey(lanes, from, "j")).toBeNull();
});
