"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef } from "react";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }) {
  const chosen = useRef<MenuItem | null>(null);
  // After the menu has given the focus back, so that a dialog knows where to return it.
  const runChosen = () => {
    if (chosen.current) queueMicrotask(chosen.current.run);
    chosen.current = null;
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={runChosen}
        className="z-50 min-w-44 max-w-[calc(100vw-1rem)] rounded-lg border bg-canvas p-1 shadow-lg"
      >
        {items.map((item) => (
          <DropdownMenu.Item
            key={item.label}
            onSelect={() => {
              chosen.current = item;
            }}
            className={clsx(
              "flex min-h-7 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none data-highlighted:chosen",
              item.danger && "text-danger",
            )}
          >
            {item.icon && <item.icon aria-hidden className="size-3.5 shrink-0" />}
            {item.label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
