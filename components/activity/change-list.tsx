"use client";

import { useAddress, useNavigate } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { AppLink } from "@/components/ui/app-link";
import { useHotkeys } from "@/components/ui/hotkeys";
import { groupBy } from "@/lib/memory/util/group-by";
import type { ChangeRow } from "@/lib/server/activity/views";
import { AUTHORS, acceptChanges, canRevert, hrefOf, revert } from "./actions";
import { ChangeItem, rowId } from "./change-item";

const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });

/** Changes by day, then by conversation or author. The open one is in the address, and the keys act on it. */
export function ChangeList({ rows }: { rows: ChangeRow[] }) {
  const address = useAddress();
  const navigate = useNavigate();
  const readOnly = useReadOnly();
  const byDay = [...groupBy(rows, ({ at }) => days.format(Date.parse(at)))].map(
    ([day, ofDay]) => [day, [...groupBy(ofDay, ({ conversation, by }) => conversation ?? by)]] as const,
  );
  const ordered = byDay.flatMap(([, groups]) => groups.flatMap(([, group]) => group));
  const asked = address.get("change") ?? (address.get("show") === "new" ? ordered[0]?.id : null);
  const current = ordered.find(({ id }) => id === asked);

  const select = (row: ChangeRow | undefined) => {
    if (!row) return;
    address.set({ change: row.id }, { replace: true });
    document.getElementById(rowId(row.id))?.focus();
  };
  const step = (by: number) => select(ordered[current ? ordered.indexOf(current) + by : 0]);
  const moveOn = (row: ChangeRow) => {
    const others = [...ordered.slice(ordered.indexOf(row) + 1), ...ordered.slice(0, ordered.indexOf(row))];
    if (row.isNew && row === current) select(others.find(({ isNew }) => isNew));
  };
  const act = {
    accept(row: ChangeRow) {
      moveOn(row);
      return row.isNew && acceptChanges([row.id]);
    },
    async edit(row: ChangeRow) {
      const href = hrefOf(row.place, { edit: 1 });
      if (href && (!row.isNew || (await acceptChanges([row.id])))) navigate(href);
    },
    revert: async (row: ChangeRow) => canRevert(row) && (await revert(row)) && moveOn(row),
  };
  useHotkeys([
    { key: "j", label: "Next change", run: () => step(1) },
    { key: "k", label: "Previous change", run: () => step(-1) },
    ...(readOnly || !current
      ? []
      : [
          { key: "a", label: "Accept the change", run: () => act.accept(current) },
          { key: "e", label: "Edit the file", run: () => act.edit(current) },
          { key: "r", label: "Revert, undo or redo the change", run: () => act.revert(current) },
        ]),
  ]);

  return byDay.map(([day, groups]) => (
    <section key={day} className="flex flex-col gap-2">
      <h2 className="font-semibold">{day}</h2>
      {groups.map(([key, group]) => (
        <div key={key} className="panel">
          <h3 className="flex flex-wrap gap-x-2 border-b bg-surface px-3 py-1.5 font-medium">
            {AUTHORS[group[0]?.by ?? "outside"]}
            {group[0]?.conversation && <span className="flex-1 font-normal text-muted">in one conversation</span>}
            {group[0]?.conversation && !address.get("conversation") && (
              <AppLink
                title={`Conversation ${key}`}
                className="link font-normal"
                href={address.with({ conversation: key, page: null, change: null })}
              >
                Show only this conversation
              </AppLink>
            )}
          </h3>
          <ul className="divide-y">
            {group.map((row) => (
              <ChangeItem
                key={row.id}
                row={row}
                isOpen={row === current}
                onToggle={() => address.set({ change: row === current ? "none" : row.id }, { replace: true })}
                act={act}
              />
            ))}
          </ul>
        </div>
      ))}
    </section>
  ));
}
