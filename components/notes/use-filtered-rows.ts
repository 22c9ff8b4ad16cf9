import { useMemo } from "react";
import { useAddress } from "@/components/data/address";
import { useUsage } from "@/components/usage/use-usage";
import type { Row } from "@/lib/server/browse/views";
import { applyFilters, NO_FILTERS, readFilters, sortRows } from "./filters";

/** The rows as the address sorts and filters them. */
export function useFilteredRows(rows: Row[]) {
  const [address, usage] = [useAddress(), useUsage()];
  const sort = address.get("sort");
  const given = Object.keys(NO_FILTERS).flatMap((name) => (address.get(name) ? [[name, address.get(name) ?? ""]] : []));
  const query = new URLSearchParams(given).toString();
  const sorted = useMemo(() => sortRows(rows, sort, usage), [rows, sort, usage]);
  return useMemo(() => {
    const params = new URLSearchParams(query);
    const filters = readFilters((name) => params.get(name));
    return { ...applyFilters(sorted, filters), filters, isFiltered: query !== "" };
  }, [sorted, query]);
}

export type FilteredRows = ReturnType<typeof useFilteredRows>;
