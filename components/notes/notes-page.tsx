"use client";

import { useMemory } from "@/components/data/memory";
import { allRows } from "@/components/data/places";
import { Reader } from "@/components/reader/reader";
import { formatNumber } from "@/components/ui/format";
import { FilterBar } from "./filter-bar";
import { NothingOpen, Panes } from "./panes";
import { RowList } from "./row-list";
import { useFilteredRows } from "./use-filtered-rows";

export function NotesPage() {
  const filtered = useFilteredRows(allRows(useMemory()));
  const head = (
    <>
      <div className="flex items-baseline justify-between">
        <h1 className="font-semibold text-base">All notes</h1>
        <p role="status" className="text-muted text-xs">
          {formatNumber(filtered.shown.length)} shown
        </p>
      </div>
      <FilterBar filtered={filtered} acrossProjects />
    </>
  );
  return (
    <Panes
      head={head}
      list={<RowList filtered={filtered} showFolder />}
      reader={<Reader otherwise={<NothingOpen />} />}
    />
  );
}
