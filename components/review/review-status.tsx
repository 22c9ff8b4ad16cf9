"use client";

import { ListChecks } from "lucide-react";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatAge } from "@/components/ui/format";
import { StatusTile } from "@/components/ui/status-tile";
import { useStartReview } from "./use-start-review";
import { whatIsDue } from "./what-is-due";

/** On the overview, above the findings. */
export function ReviewStatus() {
  const { data: status, error } = useCall("reviewStatus", {});
  const readOnly = useReadOnly();
  const { due = 0, unfinished = 0, lastAt } = status ?? {};
  const start = useStartReview();
  const action = unfinished ? (
    <ButtonLink variant="primary" href="/review">
      Resume review ({unfinished} left)
    </ButtonLink>
  ) : (
    due > 0 && (
      <Button variant="primary" onClick={() => start(null, "batch")}>
        Start review
      </Button>
    )
  );
  return (
    <StatusTile icon={ListChecks} action={!readOnly && action}>
      {status ? (
        <>
          <span className="block font-medium text-ink">{whatIsDue(status)} for review.</span>{" "}
          {lastAt ? `Last review ${formatAge(lastAt)}.` : "No review yet."}
        </>
      ) : (
        (error?.message ?? <span className="appear-late">Counting what is due for review…</span>)
      )}
    </StatusTile>
  );
}
