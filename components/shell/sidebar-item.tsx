import clsx from "clsx";
import type { ComponentProps } from "react";
import { AppLink } from "@/components/ui/app-link";
import { focusPage } from "@/components/ui/focus";
import { closeOverlay } from "./overlay";

export function SidebarItem({ current, className, ...props }: ComponentProps<typeof AppLink> & { current: boolean }) {
  return (
    <AppLink
      {...props}
      onClick={() => {
        closeOverlay();
        focusPage();
      }}
      aria-current={current ? "page" : undefined}
      className={clsx(
        "flex h-7 items-center gap-2 rounded-md px-2",
        current ? "bg-accent-soft font-medium" : "hover:bg-hover",
        className,
      )}
    />
  );
}
