import type { Params } from "@/components/data/address";
import type { Usage } from "@/components/usage/use-usage";
import { type Group, groupOf } from "@/lib/memory/groups";
import type { ReachLabel } from "@/lib/memory/index/reach";
import { DAY_MS } from "@/lib/memory/text/dates";
import type { Row } from "@/lib/server/browse/views";

export const REACH_LABELS: Record<ReachLabel, string> = {
  loads: "Entry loads",
  partly: "Partly past the cut",
  "past-cut": "Past the cut",
  "via-note": "Only through a note",
  none: "Nothing points to it",
  "not-loaded": "Its folder does not load",
  archived: "Archived",
};

export const AGES = [
  { id: "0-30", label: "Under 30 days" },
  { id: "30-", label: "Over 30 days" },
  { id: "90-", label: "Over 90 days" },
  { id: "180-", label: "Over 180 days" },
];

export const SORTS = {
  newest: "Newest first",
  oldest: "Oldest first",
  name: "By name",
  most: "Most opened",
  least: "Least opened",
};

export const NO_FILTERS: Params = { type: null, age: null, reach: null, in: null, from: null, to: null };

/** Epoch milliseconds, both ends included. */
export type Range = [from: number, to: number];

export interface Filters {
  groups: string[];
  /** From the age and the dragged range together. */
  range: Range | null;
  reach: string | null;
  folderId: string | null;
}

export function readFilters(get: (name: string) => string | null): Filters {
  const [least = 0, most = 0] = (get("age") ?? "").split("-").map((days) => Number(days) * DAY_MS);
  const now = Date.now();
  const from = Math.max(Number(get("from")) || -Infinity, most ? now - most : -Infinity);
  const to = Math.min(Number(get("to")) || Infinity, least ? now - least : Infinity);
  return {
    groups: get("type")?.split(",") ?? [],
    range: Number.isFinite(from) || Number.isFinite(to) ? [from, to] : null,
    reach: get("reach"),
    folderId: get("in"),
  };
}

/** `counts` leave out the type filter and `anyTime` the range, so that each control shows what choosing it would give. */
export function applyFilters(rows: Row[], { groups, range, reach, folderId }: Filters) {
  const counts = new Map<Group, number>();
  const shown = [];
  const anyTime = [];
  for (const row of rows) {
    // The archive is out of the way until it is asked for.
    if ((reach ? row.reach !== reach : row.reach === "archived") || (folderId && row.folderId !== folderId)) continue;
    const group = groupOf(row);
    const inRange = !range || (row.dateMs >= range[0] && row.dateMs <= range[1]);
    if (inRange) counts.set(group, (counts.get(group) ?? 0) + 1);
    if (groups.length && !groups.includes(group)) continue;
    anyTime.push(row);
    if (inRange) shown.push(row);
  }
  return { shown, anyTime, counts };
}

const names = new Intl.Collator(undefined, { numeric: true });

export function sortRows(rows: Row[], sort: string | null, usage: Usage | null): Row[] {
  const newest = (a: Row, b: Row) => b.dateMs - a.dateMs || (a.line ?? 0) - (b.line ?? 0);
  if (sort === "name") return rows.toSorted((a, b) => names.compare(a.title, b.title));
  if (sort !== "most" && sort !== "least") return rows.toSorted(sort === "oldest" ? (a, b) => newest(b, a) : newest);
  // Rows with no count come last either way.
  const rank = (row: Row) => {
    const opened = row.kind === "note" ? (usage?.opened(row.folderId, row.path) ?? null) : null;
    return opened === null ? Number.MAX_SAFE_INTEGER : sort === "most" ? -opened : opened;
  };
  const ranked = rows.map((row) => ({ row, rank: rank(row) }));
  return ranked.sort((a, b) => a.rank - b.rank || newest(a.row, b.row)).map(({ row }) => row);
}
