"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";

interface Props<Item> {
  label: string;
  items: Item[];
  keyOf(item: Item): string;
  /** A guess in pixels; each row is measured once drawn. */
  rowHeight: number;
  /** The position of an item to keep in view. */
  current?: number;
  className?: string;
  children(item: Item, position: number): ReactNode;
}

/** A scrolling list that draws only what is in view. Its parent or `className` must bound its height. */
export function VirtualList<Item>({ label, items, keyOf, rowHeight, current = -1, className, children }: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  }, [current, virtualizer]);

  return (
    <div ref={scroller} className={clsx("min-h-0 overflow-y-auto", className)}>
      <ul aria-label={label} className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <li
            key={keyOf(items[index] as Item)}
            data-index={index}
            ref={virtualizer.measureElement}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(items[index] as Item, index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
