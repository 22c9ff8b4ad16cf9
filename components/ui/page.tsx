import clsx from "clsx";
import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  /** One plain sentence under the title. */
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A scrolling page of one column. */
export function Page({ title, lead, actions, narrow, children }: Props & { narrow?: boolean }) {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]" data-scroller>
      <div className={clsx("mx-auto flex flex-col gap-6 px-4 pt-6 pb-20 sm:px-8", narrow ? "max-w-3xl" : "max-w-6xl")}>
        <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
          <div className="min-w-48 flex-1">
            <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
            {lead && <p className="mt-1 text-muted">{lead}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
        {children}
      </div>
    </div>
  );
}

export function Section({ title, lead, actions, children }: Props) {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="flex-1 font-semibold text-base">{title}</h2>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {lead && <p className="-mt-1.5 text-muted">{lead}</p>}
      {children}
    </section>
  );
}
