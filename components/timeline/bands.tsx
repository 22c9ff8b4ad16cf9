import type { Range } from "@/components/notes/filters";
import { formatNumber } from "@/components/ui/format";
import { DAY_MS } from "@/lib/memory/text/dates";
import { BAND_DAYS, type Layout } from "./layout";

/** The width in pixels that a label and its count need. */
const FULL_LABEL = 120;

/** The 30, 90 and 180-day bands, newest first. */
export function bandsOf({ xOf, dots }: Layout, width: number, now: number) {
  return [0, ...BAND_DAYS].map((least, i) => {
    const most = BAND_DAYS[i];
    const range: Range = [most ? now - most * DAY_MS : -Infinity, least ? now - least * DAY_MS : Infinity];
    const left = most ? xOf(range[0]) : 0;
    const right = least ? xOf(range[1]) : width;
    const count = dots.filter(({ row }) => row.dateMs > range[0] && row.dateMs <= range[1]).length;
    return {
      label: !most ? `Over ${least} days` : least ? `${least}–${most} days` : `Under ${most} days`,
      short: !most ? `>${least}` : `<${most}`,
      range,
      left,
      width: right - left,
      count,
    };
  });
}

export function BandButtons({ bands, onRange }: { bands: ReturnType<typeof bandsOf>; onRange(range: Range): void }) {
  return (
    <div className="flex h-6 flex-row-reverse text-muted text-xs">
      {bands.map(({ label, short, range, width, count }) => (
        <button
          key={label}
          type="button"
          aria-label={`${label} ${formatNumber(count)}`}
          title={`${label}: ${count}`}
          onClick={() => onRange(range)}
          style={{ width }}
          className="min-w-6 truncate rounded-t-md hover:bg-hover"
        >
          {width < FULL_LABEL ? (
            short
          ) : (
            <>
              {label} <span className="font-semibold text-ink tabular-nums">{formatNumber(count)}</span>
            </>
          )}
        </button>
      ))}
    </div>
  );
}
