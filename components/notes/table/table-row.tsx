import clsx from "clsx";
import type { Listed } from "@/components/notes/filters";
import type { Listing } from "@/components/notes/use-listing";
import { type Opening, showLine } from "@/components/notes/use-opening";
import { canTick, type Ticks } from "@/components/notes/use-ticks";
import { readableExcerpt } from "@/components/search/excerpt";
import { AppLink } from "@/components/ui/app-link";
import { Age, Path } from "@/components/ui/format";
import { Highlight } from "@/components/ui/highlight";
import { languageOf } from "@/components/ui/language";
import { TypeLabel } from "@/components/ui/type-label";
import { type Column, DoubtsMark, ReachMark } from "./columns";

/** How every row of a table is laid out. */
export interface Shape {
  columns: Column[];
  /** In pixels. */
  height: number;
  /** The description has a line of its own. */
  isStacked: boolean;
  /** There is no room for the columns, so a last line stands in for them. */
  isNarrow: boolean;
  showsProject: boolean;
}

interface Props {
  row: Listed;
  /** Among all rows of the table, the header being 1. */
  rowIndex: number;
  shape: Shape;
  listing: Listing;
  opening: Opening;
  /** Null when nothing can be changed. */
  ticks: Ticks | null;
}

export function TableRow({ row, rowIndex, shape, listing: { shown, terms, lookups }, opening, ticks }: Props) {
  const isCurrent = row === shown[opening.current];
  const excerpt = opening.excerpts[row.key];
  const match = excerpt && readableExcerpt(excerpt.text, terms, row.description);
  // A short fact is its own title.
  const summary = row.problem ?? (match && match !== row.title ? match : row.description);
  return (
    <tr
      aria-rowindex={rowIndex}
      style={{ height: shape.height }}
      className={clsx(
        "relative border-b",
        isCurrent ? "chosen" : ticks?.has(row) ? "bg-accent-soft" : "hover:bg-surface",
      )}
    >
      <td className="p-0 align-top">
        {ticks && canTick(row) && (
          <label className="flex h-7 items-center justify-center">
            <input
              type="checkbox"
              aria-label={`Select ${row.title}`}
              checked={ticks.has(row)}
              onChange={(event) => ticks.toggle(row, (event.nativeEvent as MouseEvent).shiftKey)}
              className="size-3.5"
            />
          </label>
        )}
      </td>
      <td className={clsx("py-0 pe-3", shape.isStacked && "pt-1 align-top")}>
        {/* The link's area is stretched over the whole row. */}
        <AppLink
          {...opening.linkTo(row)}
          aria-current={isCurrent || undefined}
          lang={languageOf(summary || row.title)}
          onClick={() => isCurrent && showLine()}
          className={clsx(
            "flex whitespace-nowrap outline-none after:absolute after:inset-y-0 after:start-9 after:end-0 focus-visible:after:outline-2 focus-visible:after:outline-accent focus-visible:after:-outline-offset-2",
            shape.isStacked ? "flex-col" : "items-baseline gap-2.5 leading-6",
          )}
        >
          <bdi
            className={clsx(
              "text-left font-medium",
              shape.isStacked && !summary ? "line-clamp-2 whitespace-normal wrap-anywhere" : "truncate",
              summary && !shape.isStacked && "max-w-2/3 shrink-0",
            )}
          >
            {row.kind === "instructions" ? <Path path={row.path} /> : <Highlight text={row.title} terms={terms} />}
          </bdi>{" "}
          <bdi className={clsx("truncate text-left", row.problem ? "text-warn" : "text-muted")}>
            <Highlight text={summary} terms={terms} />
          </bdi>
        </AppLink>
        {shape.isNarrow && (
          <p className="flex items-center gap-2.5 overflow-hidden whitespace-nowrap text-muted text-xs">
            <TypeLabel type={row.type} kind={row.kind} />
            {shape.showsProject && row.folderId && <bdi className="truncate">{lookups.projectOf(row)}</bdi>}
            {lookups.doubts[row.key] ? <DoubtsMark row={row} lookups={lookups} /> : <ReachMark row={row} />}
            <Age ms={row.dateMs} className="ms-auto" />
          </p>
        )}
      </td>
      {shape.columns.map(({ label, isNumber, Cell }) => (
        <td key={label} className={clsx("truncate py-0 pe-3 text-muted text-xs", isNumber && "text-end tabular-nums")}>
          <Cell row={row} lookups={lookups} />
        </td>
      ))}
    </tr>
  );
}
