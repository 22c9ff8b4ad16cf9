import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Listed } from "@/components/notes/filters";
import { openedCount, type RowGroup } from "@/components/notes/order";
import type { Listing } from "@/components/notes/use-listing";
import type { Opening } from "@/components/notes/use-opening";
import type { Ticks } from "@/components/notes/use-ticks";
import { useWidth } from "@/components/ui/use-width";
import { columnsFor, LEAST_TABLE_WIDTH } from "./columns";
import { GroupHead, HEAD_HEIGHT, TableHead } from "./table-head";
import { type Shape, TableRow } from "./table-row";

/** A row with its position in the list, or a group's heading with that of its first row. */
type Line = { position: number } & ({ row: Listed } | { heading: string; rows: Listed[] });

function linesOf(groups: RowGroup[], folded: ReadonlySet<string>): Line[] {
  const lines: Line[] = [];
  let position = 0;
  for (const { heading, rows } of groups) {
    if (heading !== null) lines.push({ position, heading, rows });
    if (heading === null || !folded.has(heading))
      rows.forEach((row, i) => void lines.push({ position: position + i, row }));
    position += rows.length;
  }
  return lines;
}

function shapeOf(width: number, { query, grouping, shown, lookups }: Listing, isAcrossProjects: boolean): Shape {
  const isNarrow = width < LEAST_TABLE_WIDTH;
  const showsProject = isAcrossProjects && grouping !== "project";
  const needless = [];
  if (!showsProject) needless.push("Project");
  if (!lookups.usage || !shown.some((row) => openedCount(row, lookups) !== null)) needless.push("Opened");
  const isStacked = isNarrow || Boolean(query);
  return {
    columns: columnsFor(width, needless),
    height: isNarrow ? 64 : isStacked ? 46 : 30,
    isStacked,
    isNarrow,
    showsProject,
  };
}

interface Props {
  listing: Listing;
  opening: Opening;
  ticks: Ticks | null;
  isAcrossProjects: boolean;
}

/** Draws only the rows in view. */
export function Table({ listing, opening, ticks, isAcrossProjects }: Props) {
  const { groups, shown, order, identity } = listing;
  const { width, ref } = useWidth();
  const scroller = useRef<HTMLDivElement>(null);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const lines = useMemo(() => linesOf(groups, folded), [groups, folded]);
  const shape = shapeOf(width, listing, isAcrossProjects);
  const { height } = shape;

  const virtualizer = useVirtualizer({
    count: width ? lines.length : 0,
    getScrollElement: () => scroller.current,
    estimateSize: (i) => (lines[i] && "row" in lines[i] ? height : HEAD_HEIGHT),
    // A new function has the sizes worked out again.
    getItemKey: useCallback((i: number) => `${height} ${lines[i]?.position} ${i}`, [lines, height]),
    paddingStart: HEAD_HEIGHT,
    paddingEnd: height,
    scrollPaddingStart: HEAD_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const inView = virtualizer.getVirtualItems();

  useLayoutEffect(() => {
    if (virtualizer.scrollOffset) virtualizer.scrollToOffset(0);
  }, [identity, virtualizer]);
  const currentKey = shown[opening.current]?.key;
  useEffect(() => {
    const at = lines.findIndex((line) => "row" in line && line.row.key === currentKey);
    const [offset] = (at >= 0 && width && virtualizer.getOffsetForIndex(at)) || [];
    if (offset === undefined || offset === scroller.current?.scrollTop) return;
    // A little further, so that no row is left half under the header.
    const top = virtualizer.getVirtualItemForOffset(offset + HEAD_HEIGHT - 1);
    virtualizer.scrollToOffset(offset && top ? top.end - HEAD_HEIGHT : offset);
  }, [currentKey, height, width > 0]);
  useEffect(() => opening.onFirstInView(lines[inView[0]?.index ?? 0]?.position ?? 0));

  function toggleFolded(heading: string) {
    const next = new Set(folded);
    if (!next.delete(heading)) next.add(heading);
    setFolded(next);
  }
  const above = (inView[0]?.start ?? HEAD_HEIGHT) - HEAD_HEIGHT;
  const below = virtualizer.getTotalSize() - (inView.at(-1)?.end ?? 0);
  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto [overflow-anchor:none] [scrollbar-gutter:stable]">
      <div ref={ref} style={{ paddingBottom: below }}>
        <table aria-label="Notes" aria-rowcount={lines.length + 1} className="w-full table-fixed">
          <TableHead columns={shape.columns} order={order} rows={shown} ticks={ticks} />
          <tbody style={{ "--above": `${above}px` } as object} className="before:table-row before:h-(--above)">
            {inView.map(({ index }) => {
              const line = lines[index] as Line;
              return "row" in line ? (
                <TableRow
                  key={line.row.key}
                  row={line.row}
                  rowIndex={index + 2}
                  {...{ shape, listing, opening, ticks }}
                />
              ) : (
                <GroupHead
                  key={line.heading}
                  {...line}
                  rowIndex={index + 2}
                  span={shape.columns.length + 1}
                  isFolded={folded.has(line.heading)}
                  onToggle={() => toggleFolded(line.heading)}
                  ticks={ticks}
                />
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
