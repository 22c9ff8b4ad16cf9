import clsx from "clsx";
import type { ReactNode } from "react";
import { AppLink } from "./app-link";

export interface Tab {
  label: ReactNode;
  href: string;
  current: boolean;
}

/** Views of one thing. They are links, so that Back works. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-4 border-b">
      {tabs.map(({ label, href, current }) => (
        <AppLink
          key={href}
          href={href}
          aria-current={current ? "page" : undefined}
          className={clsx(
            "-mb-px whitespace-nowrap border-b-2 py-1.5 font-medium",
            current ? "border-accent" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {label}
        </AppLink>
      ))}
    </nav>
  );
}

/** A filter that is on or off. */
export function Chip({ pressed, onClick, children }: { pressed: boolean; onClick(): void; children: ReactNode }) {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      onClick={onClick}
      className={clsx(
        "inline-flex h-6 items-center gap-1.5 rounded-full border px-2 text-xs",
        pressed ? "border-accent bg-accent-soft ring-1 ring-accent ring-inset" : "bg-canvas hover:bg-hover",
      )}
    >
      {children}
    </button>
  );
}
