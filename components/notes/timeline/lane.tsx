import clsx from "clsx";
import type { Listed } from "@/components/notes/filters";
import type { Lookups } from "@/components/notes/order";
import { Age, formatDate, formatNumber } from "@/components/ui/format";
import { ToneIcon } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { bandOf, type Cell, type Lane } from "./layout";

export const LANE_HEIGHT = 26;
const NAMED_IN_TIP = 4;
const DATE_SOURCES = { frontmatter: "modified", text: "date in the text", git: "last commit", mtime: "file’s time" };

/** The widths in pixels of what stands left and right of the cells, and of one column. */
export interface Measures {
  label: number;
  summary: number;
  column: number;
}

export const DoubtDot = ({ className }: { className?: string }) => (
  <span aria-hidden className={clsx("size-1.75 shrink-0 rounded-full bg-danger ring-[1.5px] ring-canvas", className)} />
);

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });

interface Props {
  lane: Lane;
  label: string;
  colour: string;
  /** How many rows the fullest cell of the chart holds. */
  fullest: number;
  measures: Measures;
  activeColumn: number | null;
  lookups: Lookups;
}

export function LaneRow({ lane, label, colour, fullest, measures, activeColumn, lookups: { doubts } }: Props) {
  const isStale = bandOf(lane.latestMs, Date.now()) <= 1;
  return (
    <>
      <span title={label} style={{ width: measures.label }} className="flex items-baseline gap-1.5 pe-2">
        <bdi className="truncate text-sm">{label}</bdi>
        <span className="text-muted tabular-nums">{formatNumber(lane.rows.length)}</span>
      </span>
      {lane.cells.map(({ column, rows }) => {
        // By the square root, so that one crowded week does not flatten all the others.
        const heat = Math.sqrt(rows.length / Math.max(fullest, 9));
        const isSolid = heat > 0.5;
        return (
          <span
            key={column}
            data-active={column === activeColumn || undefined}
            style={{
              left: measures.label + column * measures.column + 1,
              width: measures.column - 2,
              background: isSolid
                ? colour
                : `color-mix(in srgb, ${colour} ${Math.round(20 + heat * 56)}%, var(--color-canvas))`,
            }}
            className={clsx(
              "absolute inset-y-0.5 flex items-center justify-center rounded-sm font-medium text-[0.6875rem] tabular-nums outline-ink data-active:outline-2 forced-colors:border",
              isSolid && "text-on-accent",
            )}
          >
            {compact.format(rows.length)}
            {rows.some((row) => doubts[row.key]) && <DoubtDot className="absolute -end-0.5 -top-0.5" />}
          </span>
        );
      })}
      {measures.summary > 0 && (
        <span className={clsx("ms-auto", isStale ? "font-medium text-warn" : "text-muted")}>
          <Age ms={lane.latestMs} />
        </span>
      )}
    </>
  );
}

/** The doubted first. */
const inTipOrder = (rows: Listed[], { doubts }: Lookups) =>
  rows.toSorted((a, b) => Number(!doubts[a.key]) - Number(!doubts[b.key]) || b.dateMs - a.dateMs);

export function CellTip({ cell: { rows }, label, lookups }: { cell: Cell; label: string; lookups: Lookups }) {
  const byDate = rows.toSorted((a, b) => a.dateMs - b.dateMs);
  const days = new Set([byDate[0], byDate.at(-1)].map((row) => formatDate(row?.dateMs ?? 0)));
  const sources = new Set(rows.map(({ dateFrom }) => DATE_SOURCES[dateFrom]));
  return (
    <>
      <ul className="text-ink text-sm">
        {inTipOrder(rows, lookups)
          .slice(0, NAMED_IN_TIP)
          .map(({ key, title }) => (
            <li key={key} className="flex items-center gap-1.5">
              <bdi className="truncate">{title}</bdi>
              {lookups.doubts[key] && (
                <span className="flex shrink-0 items-center gap-1 text-warn text-xs">
                  <ToneIcon tone="warning" className="size-3!" /> doubted
                </span>
              )}
            </li>
          ))}
      </ul>
      <p className="mt-1 truncate">
        {plural(rows.length, "note")} in {label}
      </p>
      <p>
        {[...days].join(" to ")} ({[...sources].join(", ")})
      </p>
    </>
  );
}
