import clsx from "clsx";
import type { ReactNode } from "react";
import { AppLink } from "@/components/ui/app-link";

interface Props {
  title: string;
  /** Small print beside the title. */
  about?: ReactNode;
  more?: { label: string; href: string };
  className?: string;
  children: ReactNode;
}

export function Card({ title, about, more, className, children }: Props) {
  return (
    <section
      aria-label={title}
      className={clsx("@container flex min-w-0 flex-col gap-2.5 rounded-lg border p-4", className)}
    >
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold @max-sm:flex-1">{title}</h2>
        <p className="flex-1 text-muted text-xs @max-sm:order-last @max-sm:basis-full">{about}</p>
        {more && (
          <AppLink href={more.href} className="-my-1 py-1 font-medium text-accent text-xs hover:underline">
            {more.label}
          </AppLink>
        )}
      </div>
      {children}
    </section>
  );
}

/** For a row of a card that is one link or button. */
export const ROW = "-mx-2 flex min-h-7 items-center gap-2 rounded-md px-2 hover:bg-hover";

export const Figure = ({ value, children }: { value: string; children: ReactNode }) => (
  <p className="text-muted">
    <span className="me-0.5 font-semibold text-2xl text-ink tabular-nums tracking-tight">{value}</span> {children}
  </p>
);
