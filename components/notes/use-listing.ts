import { useMemo } from "react";
import { useAddress } from "@/components/data/address";
import { type Memory, useMemory } from "@/components/data/memory";
import { allRows, folderLabel, rowsIn } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { useUsage } from "@/components/usage/use-usage";
import { termsOf } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";
import { applyFilters, type DoubtsByRow, type Listed, NO_FILTERS, readFilters } from "./filters";
import { groupRows, isGroupingId, isOrderId, type Lookups, sortRows } from "./order";

export type Layout = "table" | "timeline" | "rules";

const NO_DOUBTS: DoubtsByRow = {};

const labelsOf = memoize(
  (memory: Memory) => new Map([...memory.folders].map(([id, folder]) => [id, folderLabel(memory, folder)])),
);

function useLookups(): Lookups {
  const memory = useMemory();
  const usage = useUsage();
  const doubts = useCall("doubts", {}).data ?? NO_DOUBTS;
  return useMemo(
    () => ({ usage, doubts, projectOf: (row) => labelsOf(memory).get(row.folderId) ?? "Instructions" }),
    [memory, usage, doubts],
  );
}

/** The filters in the address. They keep their identity, and their idea of "now", until one changes. */
function useFilters() {
  const address = useAddress();
  const given = Object.keys(NO_FILTERS).flatMap((name) => (address.get(name) ? [[name, address.get(name) ?? ""]] : []));
  const filterKey = new URLSearchParams(given).toString();
  const filters = useMemo(() => {
    const params = new URLSearchParams(filterKey);
    return readFilters((name) => params.get(name), Date.now());
  }, [filterKey]);
  return { filters, filterKey };
}

/** The rows of one folder or of all; with a query, those that match it, best first. */
function useRows(folderId: string | undefined, query: string) {
  const memory = useMemory();
  const { data, error, isPlaceholderData } = useCall("matches", query ? { query } : null, { keep: true });
  const matches = query ? data : undefined;
  const rows = useMemo((): Listed[] => {
    if (!matches) return folderId ? rowsIn(memory, folderId) : allRows(memory);
    const files = new Map(matches.files.map((row) => [row.key, row]));
    const found = matches.keys.flatMap((key): Listed | never[] => memory.rows.get(key) ?? files.get(key) ?? []);
    return folderId ? found.filter((row) => row.folderId === folderId) : found;
  }, [memory, folderId, matches]);
  return { rows, error, isSearching: Boolean(query) && (!data || isPlaceholderData) };
}

const isRule = ({ kind, type }: Listed) => kind === "note" && (type === "feedback" || type === "user");

/** The rule whose form is open in its place. No filter takes it away, or the form would go from under the typing. */
function useEditedRule(layout: Layout): Listed | null {
  const { get } = useAddress();
  const row = useMemory().rows.get(`${get("folder")}/${get("note")}`);
  return layout === "rules" && get("edit") && row && isRule(row) ? row : null;
}

/** What the Notes view shows: the rows as the text box and the address narrow, sort and group them. */
export function useListing(layout: Layout, folderId: string | undefined, text: string) {
  const address = useAddress();
  const lookups = useLookups();
  const { filters, filterKey } = useFilters();
  const terms = useMemo(() => termsOf(text), [text]);
  const query = terms.length ? text : "";
  const { rows, error, isSearching } = useRows(folderId, query);

  const sort = address.get("sort");
  const by = address.get("by");
  const chosenOrder = isOrderId(sort) ? sort : null;
  const chosenGrouping = isGroupingId(by) ? by : null;
  // Rules stay where they are when one is saved. Null is by relevance.
  const order = layout === "rules" ? "name" : (chosenOrder ?? (query ? null : "newest"));
  const grouping = { table: chosenGrouping, timeline: null, rules: folderId ? null : ("project" as const) }[layout];

  const sorted = useMemo(() => {
    const wanted = layout === "rules" ? rows.filter(isRule) : rows;
    return order ? sortRows(wanted, order, lookups) : wanted;
  }, [rows, layout, order, lookups]);
  const edited = useEditedRule(layout);
  const listed = useMemo(() => {
    const { shown, anyTime, counts } = applyFilters(sorted, filters, lookups.doubts);
    const withEdited = edited && !shown.includes(edited) ? sortRows([...shown, edited], "name", lookups) : shown;
    const groups = groupRows(withEdited, grouping, lookups);
    return { groups, shown: groups.flatMap((group) => group.rows), anyTime, counts };
  }, [sorted, filters, edited, grouping, lookups]);

  /** Changes when the list is a different one, and not when the same one follows the disk. */
  const identity = [filterKey, query, order, grouping].join("\n");
  return { ...listed, filters, lookups, query, terms, order, grouping, identity, error, isSearching };
}

export type Listing = ReturnType<typeof useListing>;
