import { groupLabel } from "@/components/ui/type-label";
import type { Usage } from "@/components/usage/use-usage";
import { GROUPS, groupOf } from "@/lib/memory/groups";
import { groupBy } from "@/lib/memory/util/group-by";
import { type DoubtsByRow, type Listed, REACH_LABELS } from "./filters";
import { BANDS, bandOf } from "./timeline/layout";

/** What the view knows of a row besides the row itself. */
export interface Lookups {
  doubts: DoubtsByRow;
  usage: Usage | null;
  projectOf(row: Listed): string;
}

export const openedCount = (row: Listed, { usage }: Lookups) =>
  row.kind === "note" ? (usage?.opened(row.folderId, row.path) ?? null) : null;

/** From the worst off to the best. */
const REACH_ORDER = ["none", "past-cut", "partly", "not-loaded", "via-note", "archived", "loads", null];

interface Order {
  label: string;
  /** Rows with no value come last either way. */
  valueOf(row: Listed, lookups: Lookups): string | number | null;
  isDescending?: boolean;
}

const byDate = (row: Listed) => row.dateMs;
const byTitle = (row: Listed) => row.title;
const byProject = (row: Listed, { projectOf }: Lookups) => projectOf(row);
const byType = (row: Listed) => GROUPS.indexOf(groupOf(row));
const bySize = (row: Listed) => row.size;
const byReach = (row: Listed) => REACH_ORDER.indexOf(row.reach);
function byDoubts(row: Listed, { doubts }: Lookups): number {
  const own = doubts[row.key];
  return own ? own.count + (own.severity === "error" ? 1000 : 0) : 0;
}

/** By the address's `sort`. */
export const ORDERS = {
  newest: { label: "Newest first", valueOf: byDate, isDescending: true },
  oldest: { label: "Oldest first", valueOf: byDate },
  name: { label: "Name, A to Z", valueOf: byTitle },
  "name-desc": { label: "Name, Z to A", valueOf: byTitle, isDescending: true },
  project: { label: "Project, A to Z", valueOf: byProject },
  "project-desc": { label: "Project, Z to A", valueOf: byProject, isDescending: true },
  type: { label: "Rules first", valueOf: byType },
  "type-desc": { label: "Rules last", valueOf: byType, isDescending: true },
  largest: { label: "Largest first", valueOf: bySize, isDescending: true },
  smallest: { label: "Smallest first", valueOf: bySize },
  unreached: { label: "Out of reach first", valueOf: byReach },
  reached: { label: "In reach first", valueOf: byReach, isDescending: true },
  most: { label: "Most opened", valueOf: openedCount, isDescending: true },
  least: { label: "Least opened", valueOf: openedCount },
  doubted: { label: "Doubted first", valueOf: byDoubts, isDescending: true },
  undoubted: { label: "Doubted last", valueOf: byDoubts },
} satisfies Record<string, Order>;
export type OrderId = keyof typeof ORDERS;

export const isOrderId = (text: string | null): text is OrderId => Object.hasOwn(ORDERS, text ?? "");
export const isDescending = (id: OrderId) => "isDescending" in ORDERS[id];

const names = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const compare = (a: string | number, b: string | number) =>
  typeof a === "number" && typeof b === "number" ? a - b : names.compare(String(a), String(b));

/** Among equals, the newest comes first. */
export function sortRows(rows: Listed[], id: OrderId, lookups: Lookups): Listed[] {
  const direction = isDescending(id) ? -1 : 1;
  const valued = rows.map((row) => ({ row, value: ORDERS[id].valueOf(row, lookups) }));
  valued.sort((a, b) => {
    const order =
      a.value === null || b.value === null
        ? Number(a.value === null) - Number(b.value === null)
        : direction * compare(a.value, b.value);
    return order || b.row.dateMs - a.row.dateMs || (a.row.line ?? 0) - (b.row.line ?? 0);
  });
  return valued.map(({ row }) => row);
}

interface Grouping {
  headingOf(row: Listed, lookups: Lookups): string;
  rankOf(row: Listed, lookups: Lookups): string | number;
}

const bandIndex = (row: Listed) => bandOf(row.dateMs, Date.now());

/** By the address's `by`. */
const GROUPINGS = {
  project: { headingOf: byProject, rankOf: byProject },
  type: { headingOf: (row) => groupLabel(groupOf(row)), rankOf: byType },
  age: { headingOf: (row) => BANDS[bandIndex(row)]?.label ?? "", rankOf: (row) => -bandIndex(row) },
  reach: { headingOf: (row) => (row.reach ? REACH_LABELS[row.reach] : "Whole files"), rankOf: byReach },
} satisfies Record<string, Grouping>;
export type GroupingId = keyof typeof GROUPINGS;

export const isGroupingId = (text: string | null): text is GroupingId => Object.hasOwn(GROUPINGS, text ?? "");

export interface RowGroup {
  /** Null when the rows are not grouped. */
  heading: string | null;
  rows: Listed[];
}

/** Within a group, rows keep their order. */
export function groupRows(rows: Listed[], id: GroupingId | null, lookups: Lookups): RowGroup[] {
  if (!id) return [{ heading: null, rows }];
  const { headingOf, rankOf }: Grouping = GROUPINGS[id];
  return [...groupBy(rows, (row) => headingOf(row, lookups))]
    .map(([heading, members]) => ({ heading, rows: members, rank: rankOf(members[0], lookups) }))
    .sort((a, b) => compare(a.rank, b.rank));
}
