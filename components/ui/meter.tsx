import clsx from "clsx";
import { BUDGET } from "@/lib/memory/client/size-limits";
import type { Budget } from "@/lib/memory/index/budget";
import { formatNumber } from "./format";

type Size = Pick<Budget, "lines" | "chars">;

const PRUNE_AT = BUDGET.pruneLines / BUDGET.lines;

/** How full an index is by its tighter limit; over 1, text is cut. */
export const fullness = ({ lines, chars }: Size) => Math.max(lines / BUDGET.lines, chars / BUDGET.chars);

/** Rounded up, so that an index just over the limit never shows as 100%. */
const percentOf = (share: number) => Math.max(0, Math.ceil(share * 100 - 1e-9));

function Bar({ label, share, marked }: { label: string; share: number; marked?: boolean }) {
  const colour = share > 1 ? "bg-danger" : share >= PRUNE_AT ? "bg-warn" : "bg-accent";
  const percent = percentOf(share);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a native meter cannot carry the mark, nor be themed.
    <div
      role="meter"
      aria-label={label}
      aria-valuenow={Math.min(100, percent)}
      aria-valuetext={`${percent}% of the limit`}
      className="relative h-1.5 min-w-10 flex-1 rounded-full bg-line"
    >
      <div
        className={clsx("h-full rounded-full", colour)}
        style={{ width: `${Math.min(100, share * 100)}%`, minWidth: share ? 3 : 0 }}
      />
      {marked && (
        <div
          title={`From ${BUDGET.pruneLines} lines, Claude starts pruning the index on its own`}
          className="absolute -top-0.5 h-2.5 w-0.5 bg-muted"
          style={{ left: `${PRUNE_AT * 100}%` }}
        />
      )}
    </div>
  );
}

/** Both limits of an index. */
export function Meter({ budget: { lines, chars } }: { budget: Size }) {
  const limits = [
    { unit: "lines", used: lines, limit: BUDGET.lines },
    { unit: "characters", used: chars, limit: BUDGET.chars },
  ];
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-2">
      {limits.map(({ unit, used, limit }) => (
        <div key={unit} className="min-w-44 flex-1">
          <p className="mb-1 flex justify-between gap-2 text-muted text-xs tabular-nums">
            <span>
              <span className={clsx("font-semibold", used > limit ? "text-danger" : "text-ink")}>
                {formatNumber(used)}
              </span>{" "}
              of {formatNumber(limit)} {unit}
            </span>
            {used > limit ? (
              <span className="text-danger">{formatNumber(used - limit)} over</span>
            ) : (
              unit === "lines" && <span>Claude prunes from {BUDGET.pruneLines}</span>
            )}
          </p>
          <Bar label={`Index ${unit}`} share={used / limit} marked={unit === "lines"} />
        </div>
      ))}
    </div>
  );
}

/** The tighter limit alone, for a table's row. */
export function SmallMeter({ budget }: { budget: Size }) {
  const share = fullness(budget);
  return (
    <div
      className="flex items-center gap-2"
      title={`${budget.lines} of ${BUDGET.lines} lines, ${formatNumber(budget.chars)} of ${formatNumber(BUDGET.chars)} characters`}
    >
      <Bar label="How full the index is" share={share} />
      <span
        className={clsx("w-9 text-end text-xs tabular-nums", share > 1 ? "font-semibold text-danger" : "text-muted")}
      >
        {percentOf(share)}%
      </span>
    </div>
  );
}

export function MeterChange({ before, after }: { before: Size | null; after: Size }) {
  return (
    <div className="grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-2">
      <span className="text-muted text-xs">Before</span>
      <Meter budget={before ?? { lines: 0, chars: 0 }} />
      <span className="text-muted text-xs">After</span>
      <Meter budget={after} />
    </div>
  );
}
