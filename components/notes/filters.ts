import type { Params } from "@/components/data/address";
import { GROUPS, type Group, groupOf } from "@/lib/memory/groups";
import type { ReachLabel } from "@/lib/memory/index/reach";
import { DAY_MS } from "@/lib/memory/text/dates";
import type { Row } from "@/lib/server/browse/views";
import type { Doubts } from "@/lib/server/notes/doubts";
import type { FileRow } from "@/lib/server/notes/matches";

/** What the view lists. A search adds whole indexes and instruction files. */
export type Listed = Row | FileRow;
export type DoubtsByRow = Record<string, Doubts | undefined>;

export const REACH_LABELS: Record<ReachLabel, string> = {
  loads: "Entry loads",
  partly: "Partly past the cut",
  "past-cut": "Past the cut",
  "via-note": "Only through a note",
  none: "Nothing points to it",
  "not-loaded": "Folder does not load",
  archived: "Archived",
};

export const NO_FILTERS: Params = {
  type: null,
  age: null,
  reach: null,
  in: null,
  doubted: null,
  from: null,
  to: null,
  lane: null,
};

/** Epoch milliseconds, both ends included. An open end is infinite. */
export type Range = [from: number, to: number];

export interface Filters {
  groups: Group[];
  /** "90-" is over 90 days, and "0-30" under 30. */
  age: string | null;
  /** As chosen on the timeline. */
  chosenRange: Range | null;
  /** From the age and the chosen range together. */
  range: Range | null;
  /** A lane of the timeline: a folder's id, or a group. */
  lane: string | null;
  reach: ReachLabel | null;
  folderId: string | null;
  isDoubtedOnly: boolean;
}

/** The year 9999. */
const LATEST_MS = 253_402_300_799_999;

function timeIn(text: string | null, otherwise: number): number {
  const ms = Number(text || Number.NaN);
  return Math.abs(ms) <= LATEST_MS ? ms : otherwise;
}

const unlessOpen = (range: Range) => (range.some(Number.isFinite) ? range : null);
const isReach = (text: string | null): text is ReachLabel => Object.hasOwn(REACH_LABELS, text ?? "");

/** An address may be old or mistyped. A value that means nothing filters nothing. */
export function readFilters(get: (name: string) => string | null, now: number): Filters {
  const [age = null, least, most] = /^(\d{1,5})-(\d{1,5})?$/.exec(get("age") ?? "") ?? [];
  const daysAgo = (days: string | undefined, otherwise: number) =>
    Number(days) ? now - Number(days) * DAY_MS : otherwise;
  const from = timeIn(get("from"), -Infinity);
  const to = timeIn(get("to"), Infinity);
  const types = get("type")?.split(",") ?? [];
  const reach = get("reach");
  return {
    groups: GROUPS.filter((group) => types.includes(group)),
    age,
    chosenRange: unlessOpen([from, to]),
    range: unlessOpen([Math.max(from, daysAgo(most, -Infinity)), Math.min(to, daysAgo(least, Infinity))]),
    lane: get("lane"),
    reach: isReach(reach) ? reach : null,
    folderId: get("in"),
    isDoubtedOnly: get("doubted") !== null,
  };
}

export const isFiltered = ({ groups, range, lane, reach, folderId, isDoubtedOnly }: Filters) =>
  Boolean(groups.length || range || lane || reach || folderId || isDoubtedOnly);

/** `counts` leave out the type filter, and `anyTime` the range and the lane, so that each control shows what choosing it would give. */
export function applyFilters(rows: Listed[], filters: Filters, doubts: DoubtsByRow) {
  const { groups, range, lane, reach, folderId, isDoubtedOnly } = filters;
  const counts = new Map<Group, number>();
  const shown: Listed[] = [];
  const anyTime: Listed[] = [];
  for (const row of rows) {
    // The archive is out of the way until it is asked for.
    if (reach ? row.reach !== reach : row.reach === "archived") continue;
    if ((folderId && row.folderId !== folderId) || (isDoubtedOnly && !doubts[row.key])) continue;
    const group = groupOf(row);
    const isInRange = !range || (row.dateMs >= range[0] && row.dateMs <= range[1]);
    const isChosen = isInRange && (!lane || lane === row.folderId || lane === group);
    if (isChosen) counts.set(group, (counts.get(group) ?? 0) + 1);
    if (groups.length && !groups.includes(group)) continue;
    anyTime.push(row);
    if (isChosen) shown.push(row);
  }
  return { shown, anyTime, counts };
}
