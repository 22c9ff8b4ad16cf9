import { folderHref, type Params } from "@/components/data/address";
import { INDEX_NAME } from "@/lib/memory/model";

export const TAB_PARAMS = {
  home: {},
  notes: { tab: "notes" },
  index: { note: INDEX_NAME },
  map: { tab: "map" },
  loads: { view: "loads" },
} satisfies Record<string, Params>;
export type TabName = keyof typeof TAB_PARAMS;

type Get = (name: string) => string | null;

/** Links from other pages, and bookmarks, name a note or a filter and no tab. */
const NOTES_PARAMS = ["note", "new", "type", "age", "reach", "sort", "q", "as"];

export function tabIn(get: Get): TabName {
  if (get("view") === "loads" || get("file")) return "loads";
  if (get("tab") === "notes") return "notes";
  if (get("note") === INDEX_NAME && !get("new")) return "index";
  if (NOTES_PARAMS.some(get)) return "notes";
  return get("tab") === "map" ? "map" : "home";
}

/** A tab of the place that an address names. */
export const tabHref = (get: Get, tab: TabName, params: Params = {}) =>
  folderHref(get("folder") ?? "", { project: get("project"), ...TAB_PARAMS[tab], ...params });
