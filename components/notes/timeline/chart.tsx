import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type PointerEvent, useMemo, useRef, useState } from "react";
import { useAddress } from "@/components/data/address";
import type { Listed, Range } from "@/components/notes/filters";
import type { Listing } from "@/components/notes/use-listing";
import { groupColour, groupLabel } from "@/components/ui/type-label";
import { useWidth } from "@/components/ui/use-width";
import { GROUPS, type Group, groupOf } from "@/lib/memory/groups";
import { BandButtons, BandShades, Foot } from "./axis";
import { CellTip, LANE_HEIGHT, LaneRow, type Measures } from "./lane";
import { BANDS, columnRanges, type Lane, lanesOf, type Spot, spotAfterKey } from "./layout";

const LEAST_COLUMN = 28;
const MOST_PER_BAND = 10;
const TIP_WIDTH = 300;

function measuresFor(width: number): Measures & { perBand: number } {
  const isNarrow = width < 640;
  const label = isNarrow ? 120 : Math.min(280, Math.round(width / 4));
  const summary = isNarrow ? 0 : 104;
  const band = Math.max(0, width - label - summary) / BANDS.length;
  const perBand = Math.max(1, Math.min(MOST_PER_BAND, Math.floor(band / LEAST_COLUMN)));
  return { label, summary, perBand, column: band / perBand };
}

/** Projects that have been quiet longest come first. Types keep their usual order. */
function useLanes(rows: Listed[], perBand: number, isByType: boolean) {
  return useMemo(() => {
    const remembered = rows.filter(({ reach }) => reach !== null);
    const ranges = columnRanges(remembered, perBand, Date.now());
    const lanes = lanesOf(remembered, ranges, isByType ? groupOf : (row) => row.folderId);
    const rankOf = (lane: Lane) => (isByType ? GROUPS.indexOf(lane.id as Group) : lane.latestMs);
    lanes.sort((a, b) => rankOf(a) - rankOf(b));
    const fullest = lanes.reduce((most, { cells }) => Math.max(most, ...cells.map((cell) => cell.rows.length)), 0);
    return { ranges, lanes, fullest };
  }, [rows, perBand, isByType]);
}

interface Props {
  listing: Listing;
  isAcrossProjects: boolean;
  onOpen(row: Listed): void;
}

export function Chart({ listing: { anyTime, filters, lookups }, isAcrossProjects, onOpen }: Props) {
  const address = useAddress();
  const isByType = !isAcrossProjects || address.get("by") === "type";
  const { width, ref } = useWidth();
  const measures = measuresFor(width);
  const { ranges, lanes, fullest } = useLanes(anyTime, measures.perBand, isByType);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: width ? lanes.length : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => LANE_HEIGHT,
    overscan: 8,
    useFlushSync: false,
  });

  const [active, setActive] = useState<Spot | null>(null);
  const [dragStart, setDragStart] = useState<Spot | null>(null);
  /** The column in which a range chosen with Shift began. */
  const anchor = useRef<number | null>(null);
  const cellAt = (spot: Spot | null) => spot && lanes[spot.lane]?.cells.find(({ column }) => column === spot.column);
  const labelOf = ({ id, rows: [first] }: Lane) =>
    isByType || !first ? groupLabel(id as Group) : lookups.projectOf(first);
  const between = (a: number, b: number): Range => [
    ranges[Math.min(a, b)]?.[0] ?? -Infinity,
    ranges[Math.max(a, b)]?.[1] ?? Infinity,
  ];

  function choose(range: Range | null, lane: string | null = null, replace = false) {
    const [from, to] = (range ?? []).map((ms) => (Number.isFinite(ms) ? ms : null));
    address.set({ from, to, lane, age: null }, { replace });
  }
  /** A cell of one note opens it, and a fuller one lists its notes. A lane's name lists the lane. */
  function press(spot: Spot) {
    const laneId = lanes[spot.lane]?.id ?? null;
    const rows = cellAt(spot)?.rows;
    if (rows?.length === 1 && rows[0]) onOpen(rows[0]);
    else if (rows) choose(between(spot.column, spot.column), laneId);
    else if (spot.column < 0 && laneId !== filters.lane) choose(null, laneId);
    else if (filters.range || filters.lane) choose(null);
  }
  function spotOf({ clientX, clientY, currentTarget }: PointerEvent): Spot {
    const { left, top } = currentTarget.getBoundingClientRect();
    return {
      lane: Math.floor((clientY - top + currentTarget.scrollTop) / LANE_HEIGHT),
      column: Math.floor((clientX - left - measures.label) / measures.column),
    };
  }
  function onPointerUp(event: PointerEvent) {
    const spot = spotOf(event);
    setDragStart(null);
    if (!dragStart) return;
    if (Math.max(-1, spot.column) === Math.max(-1, dragStart.column)) press(dragStart);
    else choose(between(dragStart.column, spot.column));
  }
  const firstSpot = (): Spot | null => spotAfterKey(lanes, { lane: 0, column: 0 }, "End");
  function onKeyDown(event: KeyboardEvent) {
    const from = active ?? firstSpot();
    if (event.key === "Escape" && (filters.range || filters.lane)) {
      event.preventDefault();
      choose(null);
    }
    if (event.key === "Enter" && from) press(from);
    const to = from && spotAfterKey(lanes, from, event.key);
    if (!to) return;
    event.preventDefault();
    setActive(to);
    virtualizer.scrollToIndex(to.lane);
    const isExtending = anchor.current !== null;
    anchor.current = event.shiftKey ? (anchor.current ?? from.column) : null;
    if (anchor.current !== null) choose(between(anchor.current, to.column), null, isExtending);
  }

  const isDragging = dragStart && active && dragStart.column !== active.column;
  const shaded = isDragging ? between(dragStart.column, active.column) : filters.range;
  const shadedLane = isDragging ? -1 : lanes.findIndex(({ id }) => id === filters.lane);
  // A column counts by its middle, since "now" has moved on since the range was chosen.
  const middleOf = ([from, to]: Range) =>
    from === -Infinity ? to - 3_600_000 : to === Infinity ? from : (from + to) / 2;
  const isShaded = ranges.map((range) => !shaded || (middleOf(range) >= shaded[0] && middleOf(range) <= shaded[1]));
  const activeCell = isDragging ? null : cellAt(active);
  const activeLane = lanes[active?.lane ?? -1];

  return (
    <div className="relative flex min-h-0 flex-col border-b text-xs" hidden={!lanes.length}>
      <div className="overflow-hidden px-3 [scrollbar-gutter:stable] shrink-0">
        <div ref={ref}>{width > 0 && <BandButtons {...{ lanes, ranges, measures }} onRange={choose} />}</div>
      </div>
      <div
        ref={scroller}
        role="application"
        aria-label="Timeline. Arrow keys move between cells, Enter opens or lists one, Shift with an arrow selects a range."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the chart takes keys.
        tabIndex={0}
        onFocus={(event) => event.target.matches(":focus-visible") && setActive(active ?? firstSpot())}
        onBlur={() => setActive(null)}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          // Not on the scroll bar.
          if (event.button !== 0 || event.target === event.currentTarget) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragStart(spotOf(event));
        }}
        onPointerMove={(event) => {
          const spot = spotOf(event);
          if (spot.lane !== active?.lane || spot.column !== active.column) setActive(spot);
        }}
        onPointerUp={onPointerUp}
        onPointerCancel={() => setDragStart(null)}
        onPointerLeave={() => setActive(null)}
        className={`ms-3 min-h-0 touch-pan-y select-none overflow-y-auto pe-3 [scrollbar-gutter:stable] ${activeCell || (active?.column ?? 0) < 0 ? "cursor-pointer" : "cursor-crosshair"}`}
      >
        <div aria-hidden className="relative" style={{ height: lanes.length * LANE_HEIGHT }}>
          <BandShades measures={measures} columns={ranges.length} />
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const lane = lanes[index] as Lane;
            return (
              <div
                key={lane.id}
                data-lane
                style={{ top: start, height: LANE_HEIGHT }}
                className={`absolute inset-x-0 flex items-center border-canvas border-y ${lane === activeLane ? "bg-muted/10" : ""}`}
              >
                <LaneRow
                  {...{ lane, fullest, measures, lookups }}
                  label={labelOf(lane)}
                  colour={isByType ? groupColour(lane.id as Group) : "var(--color-accent)"}
                  activeColumn={lane === activeLane ? (active?.column ?? null) : null}
                />
              </div>
            );
          })}
          {(shaded || shadedLane >= 0) && isShaded.includes(true) && (
            <span
              style={{
                left: measures.label + isShaded.indexOf(true) * measures.column,
                width: isShaded.filter(Boolean).length * measures.column,
                top: Math.max(0, shadedLane) * LANE_HEIGHT,
                height: shadedLane < 0 ? "100%" : LANE_HEIGHT,
              }}
              className="absolute rounded-sm border-2 border-accent bg-accent/5"
            />
          )}
        </div>
      </div>
      <Foot ranges={ranges} measures={measures} />
      <div aria-live="polite" className="pointer-events-none">
        {active && activeCell && activeLane && (
          <div
            role="tooltip"
            style={{
              left: Math.max(4, Math.min(measures.label + active.column * measures.column, width - TIP_WIDTH)),
              top: (active.lane + 2.2) * LANE_HEIGHT - (scroller.current?.scrollTop ?? 0),
              maxWidth: TIP_WIDTH,
            }}
            className="absolute z-30 rounded-lg border bg-canvas px-2.5 py-1.5 text-muted shadow-lg"
          >
            <CellTip cell={activeCell} label={labelOf(activeLane)} lookups={lookups} />
          </div>
        )}
      </div>
    </div>
  );
}
