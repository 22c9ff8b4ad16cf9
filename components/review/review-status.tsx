"use client";

import { ListChecks } from "lucide-react";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatAge } from "@/components/ui/format";
import { useStartReview } from "./use-start-review";
import { whatIsDue } from "./what-is-due";

/** One line on the overview, above the findings. It holds its room while it loads, so that nothing jumps. */
export function ReviewStatus() {
  const [{ data: status, error }, readOnly] = [useCall("reviewStatus", {}), useReadOnly()];
  const { due = 0, unfinished = 0, lastAt } = status ?? {};
  const start = useStartReview();
  return (
    <div className="flex min-h-12 items-center gap-3 rounded-lg border bg-surface px-3 py-2 max-lg:min-h-15 max-sm:min-h-20">
      <ListChecks aria-hidden className="size-4 shrink-0 text-muted max-sm:hidden" />
      <p className="min-w-0 flex-1 text-muted">
        {status ? (
          <>
            <span className="font-medium text-ink">{whatIsDue(status)} for review.</span>{" "}
            {lastAt ? `Last review ${formatAge(lastAt)}.` : "No review yet."}
          </>
        ) : (
          (error?.message ?? <span className="appear-late">Counting what is due for review…</span>)
        )}
      </p>
      {!readOnly && unfinished > 0 && (
        <ButtonLink variant="primary" href="/review">
          Resume review ({unfinished} left)
        </ButtonLink>
      )}
      {!readOnly && !unfinished && due > 0 && (
        <Button variant="primary" onClick={() => start(null, "batch")}>
          Start review
        </Button>
      )}
    </div>
  );
}
