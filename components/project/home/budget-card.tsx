import clsx from "clsx";
import { Scissors } from "lucide-react";
import { useState } from "react";
import { useAddress } from "@/components/data/address";
import { lostEntriesOf } from "@/components/data/places";
import { tabHref } from "@/components/project/tabs";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber } from "@/components/ui/format";
import { groupColour } from "@/components/ui/type-label";
import { GROUPS } from "@/lib/memory/groups";
import type { BudgetUse, SectionUse, Spending } from "@/lib/memory/project/budget-use";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import type { FolderView } from "@/lib/server/browse/views";
import { Card, ROW } from "./card";

const SECTIONS_SHOWN = 8;
/** More sections would draw a bar code, so they are joined on each side of the cut. */
const MOST_DRAWN = 24;
const KINDS: Spending[] = [...GROUPS, "layout"];

const colourOf = (kind: Spending) =>
  kind === "layout" ? "color-mix(in srgb, var(--color-control) 35%, transparent)" : groupColour(kind);

function labelOf(kind: Spending): string {
  if (kind === "layout") return "headings and gaps";
  return kind === "index" ? "facts written in the index" : `${kind} entries`;
}

function joined(sections: SectionUse[]): SectionUse {
  const sum = (sizeOf: (section: SectionUse) => number) => sections.reduce((total, one) => total + sizeOf(one), 0);
  return {
    title: plural(sections.length, "section"),
    line: sections[0]?.line ?? 1,
    size: sum(({ size }) => size),
    lost: sum(({ lost }) => lost),
    kinds: Object.fromEntries(KINDS.map((kind) => [kind, sum(({ kinds }) => kinds[kind] ?? 0) || undefined])),
  };
}

function Kinds({ kinds }: Pick<SectionUse, "kinds">) {
  return KINDS.map(
    (kind) => kinds[kind] && <span key={kind} style={{ flexGrow: kinds[kind], background: colourOf(kind) }} />,
  );
}

export function BudgetCard({ folder, use: { unit, limit, sections } }: { folder: FolderView; use: BudgetUse }) {
  const { get } = useAddress();
  const [pointed, setPointed] = useState<number | null>(null);
  const { size: used, lost, kinds } = joined(sections);
  const drawn =
    sections.length > MOST_DRAWN
      ? [...groupBy(sections, (one) => one.lost === one.size).values()].map(joined)
      : sections;
  const largest = sections.toSorted((a, b) => b.size - a.size).slice(0, SECTIONS_SHOWN);
  const width = (size: number, whole = Math.max(used, limit)) => `${(size / whole) * 100}%`;
  const cutAt = folder.budget?.cutAt;
  const loss = lostEntriesOf(folder);
  const about =
    folder.use === "imported"
      ? `${plural(used, unit)}. An instruction file imports this index, so it loads whole.`
      : `${formatNumber(used)} of ${plural(limit, unit)}`;

  return (
    <Card title="What fills the index" about={about} more={{ label: "Read the index", href: tabHref(get, "index") }}>
      <div
        role="img"
        aria-label={`The index from top to bottom: ${about}`}
        className="relative flex h-7 rounded-md bg-hover"
      >
        {drawn.map(({ line, title, size, kinds }) => (
          <div
            key={line}
            title={`${title ?? "Top of the index"}: ${plural(size, unit)}`}
            onPointerEnter={() => setPointed(line)}
            onPointerLeave={() => setPointed(null)}
            className={clsx(
              "flex overflow-hidden border-canvas transition-opacity first:rounded-s-md",
              size / Math.max(used, limit) > 0.004 && "border-e",
              drawn === sections && pointed !== null && pointed !== line && "opacity-30",
            )}
            style={{ width: width(size) }}
          >
            <Kinds kinds={kinds} />
          </div>
        ))}
        {lost > 0 && (
          <div
            className={clsx(
              "pointer-events-none absolute -inset-y-1 end-0 border-s-2 bg-[repeating-linear-gradient(135deg,var(--color-canvas)_0_3px,transparent_3px_5px)]",
              loss ? "border-danger" : "border-control",
            )}
            style={{ insetInlineStart: width(used - lost) }}
          />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted text-xs">
        {KINDS.map(
          (kind) =>
            kinds[kind] && (
              <span key={kind} className="inline-flex items-center gap-1.5">
                <span aria-hidden className="size-2 rounded-xs" style={{ background: colourOf(kind) }} />
                <span className="text-ink tabular-nums">{Math.max(1, Math.round((kinds[kind] / used) * 100))}%</span>{" "}
                {labelOf(kind)}
              </span>
            ),
        )}
        {cutAt && loss && (
          <AppLink
            href={tabHref(get, "index", { line: cutAt })}
            className="ms-auto inline-flex min-h-6 items-center gap-1.5 font-medium text-danger hover:underline"
          >
            <Scissors aria-hidden className="size-3.5 shrink-0" />
            Claude stops at line {cutAt}: {loss}
          </AppLink>
        )}
      </div>
      {sections.length > 1 && (
        <ul aria-label="The largest sections" className="gap-x-10 border-t pt-2.5 @2xl:columns-2">
          {largest.map((section) => (
            <li key={section.line} className="break-inside-avoid">
              <AppLink
                href={tabHref(get, "index", { line: section.line })}
                title={section.title ?? undefined}
                onPointerEnter={() => setPointed(section.line)}
                onPointerLeave={() => setPointed(null)}
                className={clsx(ROW, pointed === section.line && "bg-hover")}
              >
                <bdi className="min-w-0 flex-1 truncate">{section.title ?? "Top of the index"}</bdi>
                {loss && section.lost > 0 && (
                  <span className="text-danger text-xs">{section.lost < section.size ? "partly cut" : "cut"}</span>
                )}
                <span aria-hidden className="w-1/4 shrink-0">
                  <span
                    className="flex h-1.5 min-w-1 overflow-hidden rounded-full"
                    style={{ width: width(section.size, largest[0]?.size) }}
                  >
                    <Kinds kinds={section.kinds} />
                  </span>
                </span>
                <span className="w-10 text-end text-muted text-xs tabular-nums" title={plural(section.size, unit)}>
                  {Math.max(1, Math.round((section.size / used) * 100))}%
                </span>
              </AppLink>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
