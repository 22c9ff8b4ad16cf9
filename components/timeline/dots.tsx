import { memo } from "react";
import { groupColour } from "@/components/ui/type-label";
import { CELL, type Dot, type Layout } from "./layout";

const RADIUS = 3.1;

const circle = ({ x, y }: Dot) =>
  `M${x - RADIUS} ${y.toFixed(1)}a${RADIUS} ${RADIUS} 0 1 0 ${RADIUS * 2} 0a${RADIUS} ${RADIUS} 0 1 0 ${-RADIUS * 2} 0`;

/** One bar per column: what has a date of its own is solid, and the share dated by its file is an outline. */
function bars(dots: Dot[]) {
  const columns = new Map<number, { foot: number; solid: number; whole: number }>();
  for (const { x, y, step, row } of dots) {
    const { foot = 0, solid = 0, whole = 0 } = columns.get(x) ?? {};
    columns.set(x, {
      foot: Math.max(foot, y + step / 2),
      solid: solid + (row.dateFrom === "mtime" ? 0 : step),
      whole: whole + step,
    });
  }
  const path = (part: "solid" | "whole") =>
    [...columns]
      .map(([x, column]) =>
        column[part] ? `M${x - RADIUS} ${column.foot}h${RADIUS * 2}v${-column[part]}h${-RADIUS * 2}z` : "",
      )
      .join("");
  return { solid: path("solid"), hollow: path("whole") };
}

/** Two paths a lane, however many notes there are. */
export const Dots = memo(function Dots({ layout }: { layout: Layout }) {
  return layout.lanes.map((group, lane) => {
    const dots = layout.dots.filter((dot) => dot.lane === lane);
    const round = (byFile: boolean) =>
      dots
        .filter(({ step, row }) => step === CELL && (row.dateFrom === "mtime") === byFile)
        .map(circle)
        .join("");
    const { solid, hollow } = bars(dots.filter(({ step }) => step < CELL));
    return (
      <g key={group} style={{ color: groupColour(group) }} fill="currentColor" stroke="currentColor" strokeWidth={1.2}>
        <path d={round(true) + hollow} fillOpacity={0.12} />
        <path d={round(false) + solid} />
      </g>
    );
  });
});
