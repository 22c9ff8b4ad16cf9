import { useRef, useState } from "react";
import { useAddress, useRowHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { SelectionBar } from "@/components/editor/selection-bar";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Empty } from "@/components/ui/states";
import { VirtualList } from "@/components/ui/virtual-list";
import { useUsage } from "@/components/usage/use-usage";
import type { Row } from "@/lib/server/browse/views";
import { NO_FILTERS } from "./filters";
import { RowItem } from "./row-item";
import type { FilteredRows } from "./use-filtered-rows";
import { useStepping } from "./use-stepping";

const isNote = (row?: Row) => row?.kind === "note";

export function RowList({
  filtered: { shown, isFiltered },
  showFolder = false,
}: {
  filtered: FilteredRows;
  showFolder?: boolean;
}) {
  const address = useAddress();
  const usage = useUsage();
  const readOnly = useReadOnly();
  const hrefOf = useRowHref();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const lastTicked = useRef(0);
  const folderId = address.get("folder");
  const path = address.get("note");
  const line = Number(address.get("line"));
  const current = shown.findIndex(
    (row) => row.path === path && row.folderId === folderId && (row.kind === "note" || row.line === line),
  );
  // Only rows in view of the filter count, so that no action reaches a note the user cannot see.
  const selection = ticked.size ? shown.filter((row) => ticked.has(row.key)) : [];

  const toggle = (position: number, range = false) => {
    const other = range ? lastTicked.current : position;
    // Less can be done with lines of an index, so a run of notes leaves them out.
    const rows = shown
      .slice(Math.min(position, other), Math.max(position, other) + 1)
      .filter((row) => isNote(row) === isNote(shown[position]));
    const next = new Set(ticked);
    for (const { key } of rows) next[ticked.has(shown[position]?.key ?? "") ? "delete" : "add"](key);
    lastTicked.current = position;
    setTicked(next);
  };
  useStepping(shown, current, hrefOf);
  useHotkeys(readOnly ? [] : [{ key: "x", label: "Select the open note", run: () => current >= 0 && toggle(current) }]);

  if (!shown.length) {
    return isFiltered ? (
      <Empty
        title="Nothing matches these filters"
        action={<Button onClick={() => address.set(NO_FILTERS)}>Show all</Button>}
      />
    ) : (
      <Empty title="No notes yet">Claude writes one when you ask it to remember something.</Empty>
    );
  }
  return (
    <>
      <VirtualList
        label="Notes"
        items={shown}
        keyOf={({ key }) => key}
        rowHeight={78}
        current={current}
        className="flex-1"
      >
        {(row, position) => (
          <RowItem
            {...{ row, usage, showFolder }}
            href={hrefOf(row)}
            current={position === current}
            tick={readOnly ? undefined : { checked: ticked.has(row.key), toggle: (range) => toggle(position, range) }}
          />
        )}
      </VirtualList>
      {selection.length > 0 && <SelectionBar rows={selection} onDone={() => setTicked(new Set())} />}
    </>
  );
}
