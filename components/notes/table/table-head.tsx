import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronRight } from "lucide-react";
import { useAddress } from "@/components/data/address";
import type { Listed } from "@/components/notes/filters";
import { isDescending, type OrderId } from "@/components/notes/order";
import { canTick, type Ticks } from "@/components/notes/use-ticks";
import { formatNumber } from "@/components/ui/format";
import type { Column } from "./columns";

export const HEAD_HEIGHT = 30;

function TickAll({ label, rows, ticks }: { label: string; rows: Listed[]; ticks: Ticks | null }) {
  if (!ticks) return null;
  const tickable = rows.filter(canTick);
  const ticked = tickable.filter(ticks.has).length;
  const isAll = ticked > 0 && ticked === tickable.length;
  return (
    <label className="flex h-7 items-center justify-center">
      <input
        type="checkbox"
        aria-label={label}
        checked={isAll}
        ref={(box) => {
          if (box) box.indeterminate = ticked > 0 && !isAll;
        }}
        onChange={() => ticks.set(rows, !isAll)}
        className="size-3.5"
      />
    </label>
  );
}

type SortProps = Pick<Column, "label" | "orders" | "isNumber"> & { width?: number; order: OrderId | null };

function SortHeader({ label, orders: [first, second], isNumber, width, order }: SortProps) {
  const address = useAddress();
  const isSorted = order === first || order === second;
  const direction = isSorted ? (isDescending(order) ? "descending" : "ascending") : undefined;
  const Arrow = direction === "descending" ? ArrowDown : ArrowUp;
  return (
    <th scope="col" aria-sort={direction} style={{ width }} className="py-0 pe-3 font-medium">
      <button
        type="button"
        onClick={() => address.set({ sort: order === first ? second : first })}
        className={clsx(
          "flex h-7 w-full items-center gap-1 hover:text-ink",
          isNumber && "flex-row-reverse",
          isSorted && "text-ink",
        )}
      >
        {label}
        {isSorted && <Arrow aria-hidden className="size-3 shrink-0" />}
      </button>
    </th>
  );
}

interface HeadProps {
  columns: Column[];
  order: OrderId | null;
  rows: Listed[];
  ticks: Ticks | null;
}

export function TableHead({ columns, order, rows, ticks }: HeadProps) {
  return (
    <thead className="sticky top-0 z-2 bg-canvas text-muted text-xs shadow-[0_1px_var(--color-line)]">
      <tr aria-rowindex={1} style={{ height: HEAD_HEIGHT }}>
        <td className="w-9 p-0">
          <TickAll label="Select all" rows={rows} ticks={ticks} />
        </td>
        <SortHeader label="Name" orders={["name", "name-desc"]} order={order} />
        {columns.map((column) => (
          <SortHeader key={column.label} {...column} order={order} />
        ))}
      </tr>
    </thead>
  );
}

interface GroupProps {
  heading: string;
  rows: Listed[];
  rowIndex: number;
  /** How many columns the heading runs across. */
  span: number;
  isFolded: boolean;
  onToggle(): void;
  ticks: Ticks | null;
}

export function GroupHead({ heading, rows, rowIndex, span, isFolded, onToggle, ticks }: GroupProps) {
  return (
    <tr aria-rowindex={rowIndex} style={{ height: HEAD_HEIGHT }} className="border-b bg-surface">
      <td className="p-0">
        <TickAll label={`Select all in ${heading}`} rows={rows} ticks={ticks} />
      </td>
      <td colSpan={span} className="py-0">
        <button
          type="button"
          aria-expanded={!isFolded}
          onClick={onToggle}
          className="flex h-7 w-full items-center gap-1.5"
        >
          <bdi className="truncate font-semibold">{heading}</bdi>{" "}
          <span className="text-muted text-xs tabular-nums">{formatNumber(rows.length)}</span>
          <ChevronRight aria-hidden className={clsx("size-3.5 shrink-0 text-muted", !isFolded && "rotate-90")} />
        </button>
      </td>
    </tr>
  );
}
