import { useRef, useState } from "react";
import type { Row } from "@/lib/server/browse/views";
import type { Listed } from "./filters";

export const canTick = (row: Listed): row is Row => row.reach !== null;

/** The ticked rows. Only those that the list shows count, so that no action reaches a note the user cannot see. */
export function useTicks(shown: Listed[]) {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const lastKey = useRef<string>(null);
  const has = (row: Listed) => keys.has(row.key);

  function set(rows: Listed[], isTicked: boolean) {
    const next = new Set(keys);
    for (const { key } of rows.filter(canTick)) next[isTicked ? "add" : "delete"](key);
    setKeys(next);
  }
  /** With `isRun`, also the rows between this one and the one toggled last. */
  function toggle(row: Listed, isRun = false) {
    const position = shown.indexOf(row);
    const last = isRun ? shown.findIndex(({ key }) => key === lastKey.current) : -1;
    const other = last < 0 ? position : last;
    lastKey.current = row.key;
    set(shown.slice(Math.min(position, other), Math.max(position, other) + 1), !has(row));
  }
  return {
    selection: keys.size ? shown.filter(canTick).filter(has) : [],
    has,
    set,
    toggle,
    clear: () => setKeys(new Set()),
  };
}

export type Ticks = ReturnType<typeof useTicks>;
