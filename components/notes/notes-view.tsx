import clsx from "clsx";
import dynamic from "next/dynamic";
import { href, useAddress } from "@/components/data/address";
import { useMemory, useReadOnly } from "@/components/data/memory";
import { useAddressText } from "@/components/data/use-address-text";
import { SelectionBar } from "@/components/editor/selection-bar";
import { Button, ButtonLink } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Empty, Pending } from "@/components/ui/states";
import { FilterBar } from "./filter-bar";
import { isFiltered, NO_FILTERS } from "./filters";
import { Panes } from "./panes";
import { SearchBox } from "./search-box";
import { Table } from "./table/table";
import { type Listing, useListing } from "./use-listing";
import { useOpening } from "./use-opening";
import { useTicks } from "./use-ticks";
import { useLayout, ViewBar } from "./view-bar";

const Chart = dynamic(() => import("./timeline/chart").then((module) => module.Chart));
const Rules = dynamic(() => import("./rules").then((module) => module.Rules));

function NothingToList({ listing: { filters, query, isSearching }, isRules }: { listing: Listing; isRules: boolean }) {
  const address = useAddress();
  const { folders } = useMemory();
  const showAll = <Button onClick={() => address.set(NO_FILTERS)}>{query ? "Search everything" : "Show all"}</Button>;
  if (isSearching) return <Pending />;
  if (filters.folderId && !folders.has(filters.folderId)) {
    return (
      <Empty title="This project’s memory is no longer here" action={showAll}>
        It was moved, merged or deleted. Activity shows what happened.
      </Empty>
    );
  }
  if (isFiltered(filters)) return <Empty title="Nothing matches these filters" action={showAll} />;
  if (query) {
    const why = <ButtonLink href={href("/why", { q: query })}>Ask why Claude didn’t know</ButtonLink>;
    return (
      <Empty title="Nothing matches" action={why}>
        A match holds every word. Try fewer.
      </Empty>
    );
  }
  return isRules ? (
    <Empty title="No rules yet">Claude writes one when you correct it, or tell it how you like to work.</Empty>
  ) : (
    <Empty title="No notes yet">Claude writes one when you ask it to remember something.</Empty>
  );
}

interface Props {
  /** Fixes the view to one memory folder. */
  folderId?: string;
  /** The page's heading, if the view is the whole page. */
  title?: string;
}

/** Notes as a table, a timeline or a page of rules, with one search, one row of filters and one selection. */
export function NotesView({ folderId, title }: Props) {
  const address = useAddress();
  const isReadOnly = useReadOnly();
  const isAcrossProjects = !folderId;
  const layout = useLayout();
  const field = useAddressText("q");
  const listing = useListing(layout, folderId, field.value);
  const opening = useOpening(listing);
  const ticks = useTicks(listing.shown);
  const current = listing.shown[opening.current];
  const isEditedInPlace = layout === "rules" && !isReadOnly && current !== undefined && address.get("edit") !== null;
  const isReaderOpen = ["note", "file", "new"].some(address.get) && !isEditedInPlace;

  const selectionKeys = [
    { key: "x", label: "Select the open note", run: () => current && ticks.toggle(current) },
    { key: "a", label: "Select all", run: () => ticks.set(listing.shown, true) },
  ];
  if (ticks.selection.length && !isReaderOpen && !isEditedInPlace) {
    selectionKeys.push({ key: "Escape", label: "Clear the selection", run: ticks.clear });
  }
  useHotkeys(isReadOnly ? [] : selectionKeys);

  const shared = { listing, opening, ticks: isReadOnly ? null : ticks };
  const list = listing.error ? (
    <Pending error={listing.error} />
  ) : !listing.shown.length ? (
    <NothingToList listing={listing} isRules={layout === "rules"} />
  ) : layout === "rules" ? (
    <Rules {...shared} edited={isEditedInPlace ? current : null} />
  ) : (
    <Table {...shared} isAcrossProjects={isAcrossProjects} />
  );
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      {title && <h1 className="sr-only">{title}</h1>}
      <div className={clsx("flex flex-col gap-2 border-b px-3 py-2", isReaderOpen && "max-md:hidden")}>
        <ViewBar layout={layout} listing={listing} isAcrossProjects={isAcrossProjects} />
        <FilterBar listing={listing} isAcrossProjects={isAcrossProjects}>
          <SearchBox field={field} opening={opening} isAcrossProjects={isAcrossProjects} />
        </FilterBar>
      </div>
      {layout === "timeline" && (
        <div
          className={clsx("flex min-h-0 shrink-0 flex-col", isReaderOpen ? "max-h-[30%] max-md:hidden" : "max-h-[58%]")}
        >
          <Chart listing={listing} onOpen={opening.open} isAcrossProjects={isAcrossProjects} />
        </div>
      )}
      <Panes isOpen={isReaderOpen} onStep={opening.step}>
        {list}
        {ticks.selection.length > 0 && <SelectionBar rows={ticks.selection} onDone={ticks.clear} />}
      </Panes>
    </div>
  );
}
