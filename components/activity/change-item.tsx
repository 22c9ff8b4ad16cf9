"use client";

import clsx from "clsx";
import { useReadOnly } from "@/components/data/memory";
import { Button, ButtonLink } from "@/components/ui/button";
import { Badge, Notice } from "@/components/ui/states";
import { baseName } from "@/lib/memory/paths";
import type { ChangeRow } from "@/lib/server/activity/views";
import { canRevert, hrefOf, revertLabel } from "./actions";
import { ChangeDiffs } from "./change-diffs";
import { Disclosure, Summary, Where } from "./row-parts";

const times = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

export const rowId = (changeId: string) => `change-${changeId}`;

interface Props {
  row: ChangeRow;
  isOpen: boolean;
  onToggle(): void;
  act: Record<"accept" | "edit" | "revert", (row: ChangeRow) => unknown>;
}

export function ChangeItem({ row, isOpen, onToggle, act }: Props) {
  const readOnly = useReadOnly();
  const href = hrefOf(row.place);
  const key = (letter: string) => (isOpen ? letter : undefined);
  return (
    <li className={clsx("px-3 py-1", isOpen && "bg-accent-soft/40")}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Disclosure id={rowId(row.id)} isOpen={isOpen} onClick={onToggle}>
          <time dateTime={row.at} className="text-muted text-xs tabular-nums">
            {times.format(Date.parse(row.at))}
          </time>
          <span className="flex min-w-0 flex-1 flex-col py-0.5">
            <Summary row={row} />
            <span className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
              <Where place={row.place} />
              {row.learned && <bdi className="min-w-0 wrap-anywhere">{baseName(row.place.file)}</bdi>}
              {row.isNew && <span className="font-medium text-accent">New</span>}
              {row.undoneBy && <Badge>Undone</Badge>}
              {row.isIncomplete && <Badge tone="warning">Incomplete</Badge>}
              {row.interrupted && <Badge tone="warning">Interrupted</Badge>}
            </span>
          </span>
        </Disclosure>
        {isOpen && href && (
          <ButtonLink variant="quiet" href={href}>
            Open
          </ButtonLink>
        )}
        {!readOnly && isOpen && href && (
          <Button variant="quiet" hotkey="e" onClick={() => act.edit(row)}>
            Edit
          </Button>
        )}
        {!readOnly && canRevert(row) && (
          <Button variant="quiet" hotkey={key("r")} onClick={() => act.revert(row)}>
            {revertLabel(row)}
          </Button>
        )}
        {!readOnly && row.isNew && (
          <Button hotkey={key("a")} onClick={() => act.accept(row)}>
            Accept
          </Button>
        )}
      </div>
      {isOpen && (
        <div className="flex flex-col gap-2 pt-1 pb-2">
          {row.interrupted && <Notice tone="warning">{row.interrupted}</Notice>}
          <ChangeDiffs changeId={row.id} />
        </div>
      )}
    </li>
  );
}
