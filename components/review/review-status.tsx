"use client";

import { ListChecks } from "lucide-react";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { ButtonLink } from "@/components/ui/button";
import { formatAge } from "@/components/ui/format";
import { plural } from "@/lib/memory/words";

/** One line on the overview, above the findings. It holds its room while it loads, so that nothing jumps. */
export function ReviewStatus() {
  const [{ data: status, error }, readOnly] = [useCall("reviewStatus", {}), useReadOnly()];
  const { due = 0, unfinished = 0, lastAt } = status ?? {};
  const news = due ? `${plural(due, "memory is", "memories are")} due for review.` : "Nothing is due for review.";
  return (
    <div className="flex min-h-12 flex-wrap items-center gap-x-3 gap-y-1 rounded-lg border bg-surface px-3 py-2">
      <ListChecks aria-hidden className="size-4 shrink-0 text-muted" />
      <p className="min-w-40 flex-1 text-muted">
        {status ? (
          <>
            <span className="font-medium text-ink">{news}</span>{" "}
            {lastAt ? `Last review ${formatAge(lastAt)}.` : "No review yet."}
          </>
        ) : (
          (error?.message ?? <span className="appear-late">Counting what is due for review…</span>)
        )}
      </p>
      {!readOnly && due + unfinished > 0 && (
        <ButtonLink variant="primary" href={unfinished ? "/review" : "/review?view=start"}>
          {unfinished ? `Resume review (${unfinished} left)` : "Start review"}
        </ButtonLink>
      )}
    </div>
  );
}
