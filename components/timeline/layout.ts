import { scaleSqrt } from "d3-scale";
import { GROUPS, type Group, groupOf } from "@/lib/memory/groups";
import { DAY_MS } from "@/lib/memory/text/dates";
import type { Row } from "@/lib/server/browse/views";

export const CELL = 9;
export const BAND_DAYS = [30, 90, 180];
const LEAST_DAYS = 240;
/** Older notes gather at the edge, so that one file dated 1970 does not squeeze the bands. */
const MOST_DAYS = 4 * 365;
const TICK_GAP = 64;

export interface Dot {
  row: Row;
  x: number;
  y: number;
  lane: number;
  /** Below `CELL`, its column is too full for separate dots and is drawn as a bar. */
  step: number;
}

/** One lane per type, with notes stacked in columns of time. Recent time is stretched, so that the bands stay wide. */
export function layOut(rows: Row[], width: number, height: number, now: number) {
  const span = rows.reduce((age, { dateMs }) => Math.max(age, now - dateMs), LEAST_DAYS * DAY_MS);
  const oldest = Math.min(span, MOST_DAYS * DAY_MS);
  const byAge = scaleSqrt([0, oldest * 1.04], [width - CELL, CELL]).clamp(true);
  const xOf = (ms: number) => byAge(now - ms);

  const present = new Set(rows.map(groupOf));
  const lanes: Group[] = GROUPS.filter((group) => present.has(group));
  const laneHeight = height / Math.max(1, lanes.length);
  const columns = new Map<number, Row[]>();
  for (const row of rows.toSorted((a, b) => a.dateMs - b.dateMs)) {
    const key = Math.floor(xOf(row.dateMs) / CELL) * GROUPS.length + lanes.indexOf(groupOf(row));
    if (!columns.get(key)?.push(row)) columns.set(key, [row]);
  }
  const fullest = Math.max(1, ...[...columns.values()].map((column) => column.length));
  const room = laneHeight - 6;
  const dots = [...columns].flatMap(([key, column]) => {
    const x = (Math.floor(key / GROUPS.length) + 0.5) * CELL;
    const lane = key % GROUPS.length;
    const fits = column.length * CELL <= room && fullest * CELL <= room * 4;
    // By the square root, so that one crowded day does not flatten all the others.
    const step = fits ? CELL : Math.min(CELL, Math.max(4, room * Math.sqrt(column.length / fullest)) / column.length);
    return column.map((row, i): Dot => ({ row, x, lane, step, y: (lane + 1) * laneHeight - 2 - (i + 0.5) * step }));
  });
  dots.sort((a, b) => a.row.dateMs - b.row.dateMs);
  return {
    dots,
    lanes,
    laneHeight,
    xOf,
    timeAt: (x: number) => Math.round(now - byAge.invert(x)),
    ticks: monthTicks(now, oldest, xOf),
  };
}

export type Layout = ReturnType<typeof layOut>;

function monthTicks(now: number, oldest: number, xOf: (ms: number) => number) {
  const ticks: { ms: number; x: number }[] = [];
  const month = new Date(new Date(now).getFullYear(), new Date(now).getMonth());
  for (let last = xOf(now); month.getTime() >= now - oldest; month.setMonth(month.getMonth() - 1)) {
    const x = xOf(month.getTime());
    if (last - x < TICK_GAP || x < TICK_GAP / 2) continue;
    ticks.push({ ms: month.getTime(), x });
    last = x;
  }
  return ticks;
}

export function dotNear({ dots }: Layout, x: number, y: number): Dot | undefined {
  let best: Dot | undefined;
  let least = (CELL * 1.4) ** 2;
  for (const dot of dots) {
    const distance = (dot.x - x) ** 2 + (dot.y - y) ** 2;
    if (distance < least) {
      best = dot;
      least = distance;
    }
  }
  return best;
}

/** Where a key moves to: along the lane, to the nearest note of the next lane, or to an end. */
export function dotAfterKey({ dots }: Layout, from: Dot, key: string): Dot | undefined {
  const across = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (across) {
    const gap = (dot: Dot) => Math.abs(dot.row.dateMs - from.row.dateMs);
    return dots
      .filter(({ lane }) => lane === from.lane + across)
      .reduce((best, dot) => (best === from || gap(dot) < gap(best) ? dot : best), from);
  }
  const lane = dots.filter((dot) => dot.lane === from.lane);
  const jump = Math.ceil(lane.length / 10);
  const along = { ArrowLeft: -1, ArrowRight: 1, PageUp: -jump, PageDown: jump, Home: -lane.length, End: lane.length }[
    key
  ];
  return along === undefined ? undefined : lane[Math.max(0, Math.min(lane.length - 1, lane.indexOf(from) + along))];
}
