"use client";

import clsx from "clsx";
import { useEffect, useRef } from "react";
import { CLOSED_READER, href, useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { useAddressText } from "@/components/data/use-address-text";
import { useCall } from "@/components/data/use-call";
import { FilterBar } from "@/components/notes/filter-bar";
import { NO_FILTERS, type Range } from "@/components/notes/filters";
import { NothingOpen, Panes } from "@/components/notes/panes";
import { useFilters } from "@/components/notes/use-filtered-rows";
import { useStepping } from "@/components/notes/use-stepping";
import { Reader } from "@/components/reader/reader";
import { AppLink } from "@/components/ui/app-link";
import { ButtonLink } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Highlight } from "@/components/ui/highlight";
import { languageOf } from "@/components/ui/language";
import { Empty, Pending } from "@/components/ui/states";
import { TypeLabel } from "@/components/ui/type-label";
import { VirtualList } from "@/components/ui/virtual-list";
import type { SearchHit } from "@/lib/memory/search/search";
import { termsOf } from "@/lib/memory/text/fold";
import { plural } from "@/lib/memory/text/words";
import { readableExcerpt } from "./excerpt";

/** JSON has no Infinity. */
const withFiniteEnds = ([from, to]: Range): Range => [
  Math.max(from, -Number.MAX_VALUE),
  Math.min(to, Number.MAX_VALUE),
];

function Hit({ hit, to, current, terms }: { hit: SearchHit; to: string; current: boolean; terms: string[] }) {
  const { folders, rows } = useMemory();
  const folder = folders.get(hit.folderId ?? "");
  const excerpt = readableExcerpt(hit.excerpt, terms, rows.get(`${hit.folderId}/${hit.path}`)?.description);
  return (
    <AppLink
      href={to}
      aria-current={current || undefined}
      className={clsx("flex flex-col gap-0.5 border-b px-3 py-2", current ? "chosen" : "hover:bg-surface")}
    >
      <bdi className="truncate text-left font-medium">
        <Highlight text={hit.title} terms={terms} />
      </bdi>
      <bdi lang={languageOf(excerpt)} className="line-clamp-3 text-muted wrap-anywhere">
        <Highlight text={excerpt} terms={terms} />
      </bdi>
      <span className="flex gap-2 text-muted text-xs">
        {hit.kind === "note" ? <TypeLabel type={hit.type} /> : hit.kind}
        {folder ? <bdi className="truncate">{folder.name}</bdi> : <Path path={hit.file} className="truncate" />}
      </span>
    </AppLink>
  );
}

export function SearchPage() {
  const address = useAddress();
  const field = useAddressText("q");
  const query = field.value;
  const { filters, isFiltered } = useFilters();
  const range = filters.range && withFiniteEnds(filters.range);
  const { data, error } = useCall("search", { query, ...filters, range }, { keep: true });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  const hits = data?.hits ?? [];
  const hrefOf = ({ folderId, path, file, line }: SearchHit) =>
    address.with({ ...CLOSED_READER, folder: folderId, note: path, file: folderId ? null : file, line });
  const current = hits.findIndex((hit) =>
    hit.folderId
      ? hit.folderId === address.get("folder") && hit.path === address.get("note")
      : hit.file === address.get("file"),
  );
  const step = useStepping(hits, current, hrefOf);
  const terms = termsOf(query);

  const head = (
    <>
      <div className="flex items-baseline justify-between">
        <h1 className="font-semibold text-base">Search</h1>
        <p role="status" className="text-muted text-xs">
          {data &&
            query &&
            `${plural(data.total, "match", "matches")}${data.total > hits.length ? `, the best ${hits.length} shown` : ""}`}
        </p>
      </div>
      <Input
        ref={input}
        id="search"
        type="search"
        aria-label="Search notes, indexes and instruction files"
        placeholder="Search notes, indexes and instruction files"
        maxLength={1000}
        {...field}
        onKeyDown={(event) => {
          const by = { ArrowDown: 1, ArrowUp: -1, Enter: current < 0 ? 1 : 0 }[event.key];
          if (!by || event.nativeEvent.isComposing) return;
          event.preventDefault();
          step(by);
        }}
      />
      <FilterBar filtered={{ counts: new Map(data?.counts), isFiltered }} acrossProjects ranked />
    </>
  );
  const why = <ButtonLink href={href("/why", { q: query })}>Ask why Claude didn’t know</ButtonLink>;
  const list = !terms.length ? (
    <Empty title="Search everything Claude remembers">
      Case and accents do not matter. Put a phrase in double quotes.
    </Empty>
  ) : !data || error ? (
    <Pending error={error} />
  ) : hits.length ? (
    <VirtualList
      label="Matches"
      items={hits}
      keyOf={({ file }) => file}
      rowHeight={92}
      current={current}
      className="flex-1"
    >
      {(hit, position) => <Hit hit={hit} to={hrefOf(hit)} current={position === current} terms={terms} />}
    </VirtualList>
  ) : isFiltered ? (
    <Empty
      title="Nothing matches these filters"
      action={<ButtonLink href={address.with(NO_FILTERS)}>Search everything</ButtonLink>}
    />
  ) : (
    <Empty title="Nothing matches" action={why}>
      A match holds every word. Try fewer.
    </Empty>
  );
  return (
    <Panes head={head} list={list} reader={<Reader otherwise={hits.length > 0 && <NothingOpen keys="↓ and ↑" />} />} />
  );
}
