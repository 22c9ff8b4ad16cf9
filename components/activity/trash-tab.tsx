"use client";

import { useState } from "react";
import { useAddress } from "@/components/data/address";
import { call } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Empty, Notice, Pending } from "@/components/ui/states";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { TrashRow } from "@/lib/server/activity/views";
import { settle } from "./actions";
import { QueryInput } from "./query-input";
import { Pager } from "./row-parts";
import { TrashItem } from "./trash-item";

export function TrashTab({ page }: { page: number }) {
  const address = useAddress();
  const readOnly = useReadOnly();
  const { data, error } = useCall("trash", { query: address.get("q") ?? undefined, page }, { keep: true });
  const [asking, ask] = useState<{ what: string; discard(): Promise<unknown> } | null>(null);
  if (!data) return <Pending error={error} />;
  const { count, newestAt } = data.all;
  if (!count) return <Empty title="The trash is empty">Deleted notes wait here until you say otherwise.</Empty>;

  const askAll = () => ask({ what: plural(count, "file"), discard: () => call("emptyTrash", { upTo: newestAt }) });
  const askOne = ({ changeId, file }: TrashRow) =>
    ask({ what: baseName(file), discard: () => call("discardFromTrash", { items: [{ changeId, file }] }) });
  const confirm = () => {
    if (asking) void settle(asking.discard());
    ask(null);
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <QueryInput label="Search the trash" />
        {!readOnly && (
          <Button variant="danger" onClick={askAll}>
            Empty the trash
          </Button>
        )}
      </div>
      {!readOnly &&
        data.folders.map(({ dir, name, count: files }) => (
          <Notice
            key={dir}
            action={<Button onClick={() => perform("restoreFolder", { dir })}>Restore the folder</Button>}
          >
            {plural(files, "file")} of {name} are in the trash.
          </Notice>
        ))}
      {data.total ? (
        <ul aria-label="Trash" className="panel divide-y">
          {data.rows.map((row) => (
            <TrashItem key={row.changeId + row.file} row={row} onDiscard={() => askOne(row)} />
          ))}
        </ul>
      ) : (
        <Empty title="Nothing in the trash matches" />
      )}
      <Pager page={data.page} pages={data.pages} onPage={(to) => address.set({ page: to })} />
      {asking && (
        <ConfirmDialog
          title={`Delete ${asking.what} for good?`}
          action="Delete for good"
          onConfirm={confirm}
          onClose={() => ask(null)}
        >
          Every earlier version goes from history too. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
