"use client";

import { href } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { ButtonLink } from "@/components/ui/button";
import { Age } from "@/components/ui/format";
import { ToneIcon } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";

const DECISIONS_NAMED = 3;

/** The one thing to do next, at the top of the overview. */
export function NextStep() {
  const { data: agenda, error } = useCall("agenda", { scope: null });
  if (!agenda) {
    return (
      <p className="flex min-h-15 items-center rounded-lg border bg-surface px-4 text-muted">
        {error?.message ?? <span className="appear-late">Looking for what needs a decision…</span>}
      </p>
    );
  }
  const { waiting, later, minutes, lastAt } = agenda;
  const last = lastAt && (
    <span>
      Last review <Age ms={lastAt} />.
    </span>
  );
  if (!waiting.length) {
    return (
      <p className="flex flex-wrap items-center gap-2 text-muted">
        <ToneIcon tone={later.length ? "info" : "ok"} />
        {later.length ? (
          <AppLink href="/review?view=decisions" className="link">
            {plural(later.length, "decision is", "decisions are")} left for later.
          </AppLink>
        ) : (
          "Nothing needs a decision."
        )}{" "}
        {last}
      </p>
    );
  }
  return (
    <section
      aria-label="Next step"
      className="flex flex-wrap items-start gap-x-6 gap-y-3 rounded-lg border bg-surface p-4"
    >
      <div className="flex min-w-48 flex-1 flex-col gap-1.5">
        <h2 className="font-semibold text-base">
          {plural(waiting.length, "decision waits", "decisions wait")}, about {plural(minutes, "minute")}.{" "}
          <span className="font-normal text-muted text-sm">{last}</span>
        </h2>
        <ol className="flex list-inside list-decimal flex-col gap-1 text-muted">
          {waiting.slice(0, DECISIONS_NAMED).map(({ id, title }) => (
            <li key={id} className="leading-6 wrap-anywhere">
              <AppLink href={href("/review", { view: "decisions", decision: id })} className="text-ink hover:underline">
                <bdi>{title}</bdi>
              </AppLink>
            </li>
          ))}
        </ol>
      </div>
      <ButtonLink variant="primary" href="/review?view=decisions">
        Start review
      </ButtonLink>
    </section>
  );
}
