import { useMemo } from "react";
import { useAddress } from "@/components/data/address";
import { useUsage } from "@/components/usage/use-usage";
import type { Row } from "@/lib/server/browse/views";
import { applyFilters, NO_FILTERS, readFilters, sortRows } from "./filters";

/** The filters in the address. They keep their identity, and their idea of "now", until one changes. */
export function useFilters() {
  const address = useAddress();
  const given = Object.keys(NO_FILTERS).flatMap((name) => (address.get(name) ? [[name, address.get(name) ?? ""]] : []));
  const query = new URLSearchParams(given).toString();
  return useMemo(() => {
    const params = new URLSearchParams(query);
    return { filters: readFilters((name) => params.get(name)), isFiltered: query !== "" };
  }, [query]);
}

/** The rows as the address sorts and filters them. */
export function useFilteredRows(rows: Row[]) {
  const address = useAddress();
  const usage = useUsage();
  const chosen = useFilters();
  const sort = address.get("sort");
  const sorted = useMemo(() => sortRows(rows, sort, usage), [rows, sort, usage]);
  return useMemo(() => ({ ...applyFilters(sorted, chosen.filters), ...chosen }), [sorted, chosen]);
}

export type FilteredRows = ReturnType<typeof useFilteredRows>;
