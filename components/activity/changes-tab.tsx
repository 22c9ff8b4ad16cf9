"use client";

import { X } from "lucide-react";
import { type Params, useAddress } from "@/components/data/address";
import { call } from "@/components/data/api";
import { useMemory } from "@/components/data/memory";
import { folderLabel, isEmpty } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { Empty, Pending } from "@/components/ui/states";
import { Chip } from "@/components/ui/tabs";
import { plural } from "@/lib/memory/text/words";
import { settle } from "./actions";
import { ChangeList } from "./change-list";
import { Coverage } from "./coverage";
import { QueryInput } from "./query-input";
import { Pager } from "./row-parts";

const SHOWS = [
  ["new", "New"],
  ["claude", "Claude"],
  ["outside", "Outside"],
  ["dashboard", "You"],
] as const;

export function ChangesTab({ page }: { page: number }) {
  const address = useAddress();
  const memory = useMemory();
  const filters = {
    show: SHOWS.find(([value]) => value === address.get("show"))?.[0],
    folderId: address.get("folder") ?? undefined,
    conversation: address.get("conversation") ?? undefined,
    query: address.get("q") ?? undefined,
  };
  const { data, error } = useCall("activity", { ...filters, page }, { keep: true });
  const filter = (changes: Params) => address.set({ ...changes, page: null, change: null });
  const folders = [...memory.folders.values()]
    .filter((folder) => !isEmpty(folder) || folder.id === filters.folderId)
    .map((folder) => ({ id: folder.id, label: folderLabel(memory, folder) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const isFiltered = Object.values(filters).some(Boolean);

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {SHOWS.map(([show, label]) => (
          <Chip
            key={show}
            pressed={show === filters.show}
            onClick={() => filter({ show: show === filters.show ? null : show })}
          >
            {label}
          </Chip>
        ))}
        {filters.conversation && (
          <Chip pressed onClick={() => filter({ conversation: null })}>
            One conversation <X aria-hidden className="size-3" />
          </Chip>
        )}
        <Select
          aria-label="Folder"
          className="max-w-48"
          value={filters.folderId ?? ""}
          onChange={({ target }) => filter({ folder: target.value })}
        >
          <option value="">All folders</option>
          {folders.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
        <QueryInput label="Filter by words or file" />
        {!memory.about.readOnly && !!data?.newCount && (
          <Button onClick={() => settle(call("acceptAllChanges", filters))}>
            Accept {plural(data.newCount, "new change")}
          </Button>
        )}
      </div>
      {!data ? (
        <Pending error={error} />
      ) : (
        <>
          {data.total > 0 ? (
            <ChangeList rows={data.rows} />
          ) : isFiltered ? (
            <Empty
              title={filters.show === "new" ? "Nothing new" : "No change matches"}
              action={<ButtonLink href="/activity">Show all changes</ButtonLink>}
            />
          ) : (
            <Empty title="No changes yet">When you, Claude or anything else changes a memory, it shows here.</Empty>
          )}
          <Pager page={data.page} pages={data.pages} onPage={(to) => address.set({ page: to, change: null })} />
          <Coverage {...data.coverage} />
        </>
      )}
    </>
  );
}
