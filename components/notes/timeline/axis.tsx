import type { Range } from "@/components/notes/filters";
import { formatDate, formatNumber } from "@/components/ui/format";
import { DoubtDot, type Measures } from "./lane";
import { BANDS, type Lane } from "./layout";

/** The width in pixels that a band's label and its count need. */
const FULL_LABEL = 120;

interface Props {
  lanes: Lane[];
  ranges: Range[];
  measures: Measures;
  onRange(range: Range): void;
}

/** The age bands over the lanes, each a button that lists its notes. */
export function BandButtons({ lanes, ranges, measures, onRange }: Props) {
  const perBand = ranges.length / BANDS.length;
  const width = perBand * measures.column;
  const cells = lanes.flatMap((lane) => lane.cells);
  return (
    <div style={{ paddingInlineStart: measures.label }} className="flex h-7 items-center text-muted text-xs">
      {BANDS.map(({ label, short }, band) => {
        const own = ranges.slice(band * perBand, (band + 1) * perBand);
        const isOwn = (column: number) => Math.floor(column / perBand) === band;
        const count = cells.reduce((sum, { column, rows }) => (isOwn(column) ? sum + rows.length : sum), 0);
        return (
          <button
            key={label}
            type="button"
            aria-label={`${label} ${formatNumber(count)}`}
            onClick={() => onRange([own[0]?.[0] ?? -Infinity, own.at(-1)?.[1] ?? Infinity])}
            style={{ width }}
            className="h-6 truncate rounded-md hover:bg-hover"
          >
            {width < FULL_LABEL ? (
              short
            ) : (
              <>
                {label} <span className="font-semibold text-ink tabular-nums">{formatNumber(count)}</span>
              </>
            )}
          </button>
        );
      })}
      {measures.summary > 0 && <span className="ms-auto">Last written</span>}
    </div>
  );
}

/** Older bands are darker. */
export function BandShades({ measures, columns }: { measures: Measures; columns: number }) {
  const width = (columns / BANDS.length) * measures.column;
  return BANDS.map(({ label }, band) => (
    <span
      key={label}
      style={{ left: measures.label + band * width, width: width - 1, opacity: 0.13 - band * 0.035 }}
      className="absolute inset-y-0 bg-muted"
    />
  ));
}

/** What the dot means, and the day on which each band ends. */
export function Foot({ ranges, measures }: Pick<Props, "ranges" | "measures">) {
  const perBand = ranges.length / BANDS.length;
  const width = perBand * measures.column;
  const ends = width < FULL_LABEL ? [] : BANDS.map((_, band) => ranges[(band + 1) * perBand - 1]?.[1] ?? Infinity);
  return (
    <div className="relative mx-3 flex h-7 shrink-0 items-center gap-1.5 text-muted">
      <DoubtDot /> Holds a doubted note
      {ends.map((ms, band) => (
        <span
          key={ms}
          style={{ left: measures.label + (band + 1) * width }}
          className="absolute -translate-x-1/2 whitespace-nowrap"
        >
          {Number.isFinite(ms) ? formatDate(ms) : "Now"}
        </span>
      ))}
    </div>
  );
}
