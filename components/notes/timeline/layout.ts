// The timeline as a grid: a lane for each project or type, and in each age band a few columns of equal time.

import type { Listed, Range } from "@/components/notes/filters";
import { DAY_MS } from "@/lib/memory/text/dates";
import { groupBy } from "@/lib/memory/util/group-by";

/** From left to right. A note belongs to the first band whose `leastDays` it has reached. */
export const BANDS = [
  { label: "Over 180 days", short: "180+ d", leastDays: 180 },
  { label: "90–180 days", short: "90+ d", leastDays: 90 },
  { label: "30–90 days", short: "30+ d", leastDays: 30 },
  { label: "Under 30 days", short: "<30 d", leastDays: -Infinity },
];

export const bandOf = (dateMs: number, now: number) =>
  BANDS.findIndex(({ leastDays }) => now - dateMs >= leastDays * DAY_MS);

const LEAST_DAYS = 360;
/** Older notes gather in the first column, so that one file dated 1970 does not squeeze the rest. */
const MOST_DAYS = 4 * 365;

/** The columns' ranges, oldest first, with no gap between them. The first and the last are open. */
export function columnRanges(rows: Listed[], perBand: number, now: number): Range[] {
  const oldestDays = rows.reduce((days, { dateMs }) => Math.max(days, (now - dateMs) / DAY_MS), LEAST_DAYS);
  const edges = [Math.min(oldestDays, MOST_DAYS), ...BANDS.map(({ leastDays }) => Math.max(0, leastDays))];
  const ends = BANDS.flatMap((_, band) => {
    const [from = 0, to = 0] = edges.slice(band);
    return Array.from({ length: perBand }, (_, i) =>
      Math.round(now - (from + ((to - from) * (i + 1)) / perBand) * DAY_MS),
    );
  });
  return ends.map((end, i) => [(ends[i - 1] ?? -Infinity) + 1, i === ends.length - 1 ? Infinity : end]);
}

export interface Cell {
  column: number;
  rows: Listed[];
}

export interface Lane {
  id: string;
  /** Only those that hold something, oldest first. */
  cells: Cell[];
  rows: Listed[];
  latestMs: number;
}

export function lanesOf(rows: Listed[], ranges: Range[], laneOf: (row: Listed) => string): Lane[] {
  return [...groupBy(rows, laneOf)].map(([id, members]) => ({
    id,
    rows: members,
    latestMs: members.reduce((latest, { dateMs }) => Math.max(latest, dateMs), -Infinity),
    cells: [...groupBy(members, ({ dateMs }) => ranges.findIndex(([, to]) => dateMs <= to))]
      .map(([column, inCell]) => ({ column, rows: inCell }))
      .sort((a, b) => a.column - b.column),
  }));
}

/** A lane by its position, and a column. */
export interface Spot {
  lane: number;
  column: number;
}

const clamp = (position: number, { length }: unknown[]) => Math.max(0, Math.min(length - 1, position));

/** Where a key moves to: along the lane's cells, or to the nearest cell of the next lane. Null for any other key. */
export function spotAfterKey(lanes: Lane[], from: Spot, key: string): Spot | null {
  const across = { ArrowUp: -1, ArrowDown: 1 }[key];
  const along = { ArrowLeft: -1, ArrowRight: 1, PageUp: -5, PageDown: 5, Home: -Infinity, End: Infinity }[key];
  if (!across && !along) return null;
  const lane = clamp(from.lane + (across ?? 0), lanes);
  const columns = lanes[lane]?.cells.map(({ column }) => column) ?? [];
  const gaps = columns.map((column) => Math.abs(column - from.column));
  const nearest = gaps.indexOf(Math.min(...gaps));
  return { lane, column: columns[clamp(nearest + (along ?? 0), columns)] ?? from.column };
}
