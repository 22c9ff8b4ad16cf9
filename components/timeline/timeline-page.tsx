"use client";

import clsx from "clsx";
import { useAddress, useNavigate, useRowHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { allRows } from "@/components/data/places";
import { FilterBar } from "@/components/notes/filter-bar";
import type { Range } from "@/components/notes/filters";
import { NothingOpen, Panes, useIsReaderOpen } from "@/components/notes/panes";
import { RowList } from "@/components/notes/row-list";
import { useFilteredRows } from "@/components/notes/use-filtered-rows";
import { Reader } from "@/components/reader/reader";
import { formatNumber } from "@/components/ui/format";
import { Chart } from "./chart";

export function TimelinePage() {
  const address = useAddress();
  const navigate = useNavigate();
  const hrefOf = useRowHref();
  const isReaderOpen = useIsReaderOpen();
  const filtered = useFilteredRows(allRows(useMemory()));
  const onRange = (range: Range | null, replace = false) => {
    const [from, to] = (range ?? []).map((ms) => (Number.isFinite(ms) ? ms : null));
    address.set({ from, to, age: null }, { replace });
  };

  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className={clsx("flex flex-col gap-2 border-b p-3", isReaderOpen && "max-md:hidden")}>
        <div className="flex flex-wrap items-baseline gap-x-4">
          <h1 className="font-semibold text-base max-sm:flex-1">Timeline</h1>
          <p className="flex-1 text-muted text-xs max-sm:order-last max-sm:basis-full">
            When each note last changed. A hollow mark has no date of its own, so its file’s time is used. Drag to
            choose a range.
          </p>
          <p role="status" className="text-muted text-xs">
            {formatNumber(filtered.shown.length)} shown
          </p>
        </div>
        <FilterBar filtered={filtered} acrossProjects />
        <Chart
          rows={filtered.anyTime}
          range={filtered.filters.range}
          onRange={onRange}
          onOpen={(row) => navigate(hrefOf(row))}
        />
      </div>
      <div className="flex min-h-80 flex-1 flex-col">
        <Panes
          head={null}
          list={<RowList filtered={filtered} showFolder />}
          reader={<Reader otherwise={<NothingOpen />} />}
        />
      </div>
    </div>
  );
}
