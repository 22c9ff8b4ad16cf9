import { useEffect, useState } from "react";
import { CLOSED_READER, useAddress } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { useHotkeys } from "@/components/ui/hotkeys";
import type { Listed } from "./filters";
import type { Listing } from "./use-listing";

/** Excerpts are fetched in pages of this many rows: the one in view, the one before and the two after. */
const PAGE = 30;

function useExcerpts({ query, shown, isSearching, identity }: Listing) {
  const [inView, setInView] = useState({ identity, page: 0 });
  const page = inView.identity === identity ? inView.page : 0;
  const rows = shown
    .slice(Math.max(0, page - 1) * PAGE, (page + 3) * PAGE)
    .map(({ key, folderId, path, line }) => ({ key, folderId, path, line }));
  const input = query && !isSearching ? { query, rows } : null;
  const { data, isPlaceholderData, isError } = useCall("excerpts", input, { keep: true });
  return {
    excerpts: (query && data) || {},
    areSettled: !query || isError || (!isSearching && data !== undefined && !isPlaceholderData),
    onFirstInView(position: number) {
      const next = Math.floor(position / PAGE);
      if (next !== page) setInView({ identity, page: next });
    },
  };
}

function isOpen(row: Listed, get: (name: string) => string | null): boolean {
  if (row.kind === "instructions") return row.path === get("file");
  if (row.path !== get("note") || row.folderId !== get("folder")) return false;
  const line = Number(get("line"));
  return !row.line || (row.line <= line && line <= (row.endLine ?? row.line));
}

/** Opening the open row again may leave the address as it is, and the reader wherever it was scrolled to. */
export const showLine = () => document.querySelector("[data-marked]")?.scrollIntoView({ block: "center" });

/** Which row the reader shows, and the ways to open another. A match opens at its line. */
export function useOpening(listing: Listing) {
  const { shown } = listing;
  const address = useAddress();
  const { excerpts, areSettled, onFirstInView } = useExcerpts(listing);
  const current = address.get("note") || address.get("file") ? shown.findIndex((row) => isOpen(row, address.get)) : -1;

  function paramsOf({ key, kind, folderId, path, line }: Listed) {
    const target = kind === "instructions" ? { folder: null, file: path } : { folder: folderId, note: path };
    return { ...CLOSED_READER, ...target, line: excerpts[key]?.line ?? line };
  }
  const linkTo = (row: Listed) => address.link(paramsOf(row));
  function open(row: Listed | undefined, options?: { replace: boolean }) {
    if (!row) return;
    address.set(paramsOf(row), options);
    if (row === shown[current]) showLine();
  }
  const step = (by: number) => open(shown[current + by], { replace: current >= 0 });
  useHotkeys([
    { key: "j", label: "Next in the list", run: () => step(1) },
    { key: "k", label: "Previous in the list", run: () => step(-1) },
  ]);

  // A key pressed straight after typing means the matches of that text, which are still on their way.
  const [isWaiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!isWaiting || !(areSettled || listing.error)) return;
    setWaiting(false);
    if (!listing.error) open(shown[0]);
  });

  return { current, excerpts, linkTo, open, step, openFirst: () => setWaiting(true), onFirstInView };
}

export type Opening = ReturnType<typeof useOpening>;
