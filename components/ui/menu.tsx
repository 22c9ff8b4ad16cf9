"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="z-50 min-w-44 rounded-lg border bg-canvas p-1 shadow-lg"
      >
        {items.map(({ label, icon: Icon, danger, run }) => (
          <DropdownMenu.Item
            key={label}
            // After the menu has given the focus back, so that a dialog knows where to return it.
            onSelect={() => setTimeout(run, 20)}
            className={clsx(
              "flex h-7 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-hover",
              danger && "text-danger",
            )}
          >
            {Icon && <Icon aria-hidden className="size-3.5" />}
            {label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
