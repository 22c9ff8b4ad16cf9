import clsx from "clsx";
import type { ReactNode } from "react";
import { type Listed, REACH_LABELS } from "@/components/notes/filters";
import { type Lookups, type OrderId, openedCount } from "@/components/notes/order";
import { Age } from "@/components/ui/format";
import { ToneIcon } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";

interface CellProps {
  row: Listed;
  lookups: Lookups;
}

export function DoubtsMark({ row, lookups }: CellProps) {
  const doubts = lookups.doubts[row.key];
  if (!doubts) return null;
  const { rule, severity, message, count } = doubts;
  return (
    <span
      title={message}
      className={clsx("flex min-w-0 items-center gap-1", severity === "error" ? "text-danger" : "text-warn")}
    >
      <ToneIcon tone={severity} className="size-3!" />
      <span className="truncate first-letter:uppercase">{rule.replaceAll("-", " ")}</span>
      {count > 1 && `+${count - 1}`}
    </span>
  );
}

/** Nothing for a note whose entry loads, which is the norm. */
export function ReachMark({ row: { reach, problem } }: { row: Listed }) {
  if (!reach || reach === "loads" || problem) return null;
  const isOutOfReach = reach === "none" || reach === "past-cut";
  return <span className={clsx("truncate", isOutOfReach && "text-warn")}>{REACH_LABELS[reach]}</span>;
}

const kilobytes = (bytes: number) =>
  bytes < 1000 ? `${bytes} B` : `${(bytes / 1000).toFixed(bytes < 9950 ? 1 : 0)} kB`;

export interface Column {
  label: string;
  /** In pixels. */
  width: number;
  /** Where room is short, the columns with the lowest numbers stay. */
  priority: number;
  /** What a first and a second click on its header give. */
  orders: [OrderId, OrderId];
  isNumber?: boolean;
  Cell(props: CellProps): ReactNode;
}

/** All but the name, which takes the room that is left. */
const COLUMNS: Column[] = [
  {
    label: "Project",
    width: 150,
    priority: 3,
    orders: ["project", "project-desc"],
    Cell: ({ row, lookups }) => <bdi title={lookups.projectOf(row)}>{lookups.projectOf(row)}</bdi>,
  },
  {
    label: "Type",
    width: 108,
    priority: 2,
    orders: ["type", "type-desc"],
    Cell: ({ row }) => <TypeLabel type={row.type} kind={row.kind} />,
  },
  { label: "Reach", width: 136, priority: 5, orders: ["unreached", "reached"], Cell: ReachMark },
  { label: "Doubts", width: 128, priority: 4, orders: ["doubted", "undoubted"], Cell: DoubtsMark },
  {
    label: "Opened",
    width: 72,
    priority: 7,
    orders: ["most", "least"],
    isNumber: true,
    Cell: ({ row, lookups }) => (
      <span title={lookups.usage?.describe(row.folderId, row.path) ?? undefined}>
        {openedCount(row, lookups) || ""}
      </span>
    ),
  },
  {
    label: "Size",
    width: 64,
    priority: 6,
    orders: ["largest", "smallest"],
    isNumber: true,
    Cell: ({ row }) => kilobytes(row.size),
  },
  {
    label: "Age",
    width: 112,
    priority: 1,
    orders: ["newest", "oldest"],
    isNumber: true,
    Cell: ({ row }) => <Age ms={row.dateMs} />,
  },
];

const LEAST_NAME_WIDTH = 330;
/** In a narrower table a last line in each row holds what the columns would. */
export const LEAST_TABLE_WIDTH = 720;

/** The columns that fit in this width, without those named in `needless`. */
export function columnsFor(width: number, needless: string[]): Column[] {
  if (width < LEAST_TABLE_WIDTH) return [];
  const wanted = COLUMNS.filter(({ label }) => !needless.includes(label));
  const roomFor = ({ priority }: Column) =>
    wanted.reduce((room, other) => (other.priority <= priority ? room - other.width : room), width - LEAST_NAME_WIDTH);
  return wanted.filter((column) => roomFor(column) >= 0);
}
