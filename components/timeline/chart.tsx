import { type KeyboardEvent, type PointerEvent, useEffect, useMemo, useRef, useState } from "react";
import { useMemory } from "@/components/data/memory";
import type { Range } from "@/components/notes/filters";
import { formatDate } from "@/components/ui/format";
import { GroupDot, groupLabel, TypeLabel } from "@/components/ui/type-label";
import { useUsage } from "@/components/usage/use-usage";
import type { Row } from "@/lib/server/browse/views";
import { BandButtons, bandsOf } from "./bands";
import { Dots } from "./dots";
import { type Dot, dotAfterKey, dotNear, layOut } from "./layout";

const HEIGHT = 228;
const LEAST_DRAG = 5;
const months = new Intl.DateTimeFormat("en-GB", { month: "short", year: "numeric" });
const DATE_SOURCES = { frontmatter: "modified", text: "date in the text", git: "last commit", mtime: "file’s time" };

interface Props {
  rows: Row[];
  range: Range | null;
  onRange(range: Range | null, replace?: boolean): void;
  onOpen(row: Row): void;
}

function Tip({ dot: { row, x, y }, width }: { dot: Dot; width: number }) {
  const folder = useMemory().folders.get(row.folderId);
  const opened = useUsage()?.describe(row.folderId, row.path);
  const side = x > width / 2 ? { right: width - x + 12 } : { left: x + 12 };
  return (
    <div
      role="tooltip"
      style={{ ...side, top: Math.min(y, HEIGHT - 70) }}
      className="absolute z-10 w-max max-w-[min(20rem,45%)] rounded-lg border bg-canvas px-2.5 py-1.5 text-muted text-xs shadow-lg"
    >
      <p className="line-clamp-2 font-medium text-ink text-sm wrap-anywhere">{row.title}</p>
      <p>
        <TypeLabel type={row.type} kind={row.kind} /> · {folder?.name}
      </p>
      <p>
        {formatDate(row.dateMs)} ({DATE_SOURCES[row.dateFrom]})
      </p>
      {row.kind === "note" && opened && <p className="first-letter:uppercase">{opened}</p>}
    </div>
  );
}

export function Chart({ rows, range, onRange, onOpen }: Props) {
  const plot = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (plot.current) observer.observe(plot.current);
    return () => observer.disconnect();
  }, []);
  const { layout, bands } = useMemo(() => {
    const now = Date.now();
    const laid = layOut(rows, Math.max(width, 100), HEIGHT, now);
    return { layout: laid, bands: bandsOf(laid, width, now) };
  }, [rows, width]);

  const [activeKey, setActiveKey] = useState<string>();
  const [drag, setDrag] = useState<[number, number] | null>(null);
  const anchor = useRef<number | null>(null);
  const active = layout.dots.find(({ row }) => row.key === activeKey);
  const ordered = (a: number, b: number): Range => (a < b ? [a, b] : [b, a]);
  const isDragging = drag && Math.abs(drag[0] - drag[1]) >= LEAST_DRAG;
  const shaded = isDragging
    ? ordered(...drag)
    : range && ordered(layout.xOf(Math.max(range[0], 0)) - 5, layout.xOf(Math.min(range[1], Date.now())) + 5);

  const pointOf = ({ clientX, clientY, currentTarget }: PointerEvent): [number, number] => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const onPointerUp = (event: PointerEvent) => {
    const dot = dotNear(layout, ...pointOf(event));
    // At either edge the range stays open, so that it takes in what lies beyond the scale.
    const timeAt = (x: number) =>
      x <= LEAST_DRAG ? -Infinity : x >= width - 2 * LEAST_DRAG ? Infinity : layout.timeAt(x);
    if (isDragging) onRange(ordered(timeAt(drag[0]), timeAt(drag[1])));
    else if (drag && dot) onOpen(dot.row);
    else if (drag && range) onRange(null);
    setDrag(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const from = active ?? layout.dots.at(-1);
    const to = from && dotAfterKey(layout, from, event.key);
    if (event.key === "Enter" && from) onOpen(from.row);
    if (event.key === "Escape") onRange(null);
    if (!from || !to) return;
    event.preventDefault();
    setActiveKey(to.row.key);
    const isExtending = anchor.current !== null;
    anchor.current = event.shiftKey ? (anchor.current ?? from.row.dateMs) : null;
    if (anchor.current !== null) onRange(ordered(anchor.current, to.row.dateMs), isExtending);
  };

  return (
    <div className="flex gap-2">
      <div aria-hidden className="w-19 shrink-0 pt-6 text-muted text-xs">
        {layout.lanes.map((group) => (
          <div key={group} style={{ height: layout.laneHeight }} className="flex items-end">
            <span className="flex items-center gap-1.5">
              <GroupDot group={group} />
              {groupLabel(group)}
            </span>
          </div>
        ))}
      </div>
      <div className="min-w-0 flex-1">
        <BandButtons bands={width ? bands : []} onRange={onRange} />
        <div
          ref={plot}
          role="application"
          aria-label="Timeline. Arrow keys move between notes, Enter opens one, Shift with an arrow selects a range."
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the chart takes keys.
          tabIndex={0}
          onFocus={(event) =>
            event.target.matches(":focus-visible") && setActiveKey(activeKey ?? layout.dots.at(-1)?.row.key)
          }
          onBlur={() => setActiveKey(undefined)}
          onKeyDown={onKeyDown}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setDrag([pointOf(event)[0], pointOf(event)[0]]);
          }}
          onPointerMove={(event) =>
            drag ? setDrag([drag[0], pointOf(event)[0]]) : setActiveKey(dotNear(layout, ...pointOf(event))?.row.key)
          }
          onPointerUp={onPointerUp}
          onPointerCancel={() => setDrag(null)}
          onPointerLeave={() => setActiveKey(undefined)}
          className={`relative touch-pan-y select-none ${active ? "cursor-pointer" : "cursor-crosshair"}`}
        >
          <svg aria-hidden width="100%" height={HEIGHT + 20}>
            {bands.map(({ label, left, width }, i) => (
              <rect
                key={label}
                x={left}
                width={Math.max(0, width - 1)}
                height={HEIGHT}
                className="fill-muted"
                fillOpacity={0.025 + i * 0.035}
              />
            ))}
            {layout.lanes.map((group, lane) => (
              <rect key={group} y={(lane + 1) * layout.laneHeight - 1} width="100%" height={1} className="fill-line" />
            ))}
            {width > 0 &&
              layout.ticks.map(({ ms, x }) => (
                <g key={ms} className="fill-muted text-[0.6875rem]">
                  <rect x={x} y={HEIGHT} width={1} height={4} />
                  <text x={x} y={HEIGHT + 16} textAnchor="middle">
                    {months.format(ms)}
                  </text>
                </g>
              ))}
            <text x="100%" y={HEIGHT + 16} textAnchor="end" className="fill-muted text-[0.6875rem]">
              Now
            </text>
            {shaded && (
              <rect
                x={shaded[0]}
                y={0.5}
                width={shaded[1] - shaded[0]}
                height={HEIGHT - 1}
                className="fill-accent/10 stroke-accent"
              />
            )}
            {width > 0 && <Dots layout={layout} />}
            {active && (
              <circle data-active cx={active.x} cy={active.y} r={6.5} className="fill-none stroke-2 stroke-ink" />
            )}
          </svg>
          <div aria-live="polite" className="pointer-events-none">
            {active && !isDragging && <Tip dot={active} width={width} />}
          </div>
        </div>
      </div>
    </div>
  );
}
