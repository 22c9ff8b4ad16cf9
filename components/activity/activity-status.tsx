"use client";

import { History } from "lucide-react";
import type { CallOutput } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";
import { acceptChanges } from "./actions";

type Status = CallOutput<"activityStatus">;

function Alarm({ alarm, status }: { alarm: "lost" | "reversed"; status: Status }) {
  const readOnly = useReadOnly();
  const { count, files, isByClaude, changeIds } = status[alarm];
  if (!count) return null;
  const headline =
    alarm === "lost"
      ? `${plural(count, "memory file was", "memory files were")} deleted or cut short outside the dashboard.`
      : `${isByClaude ? "Claude" : "An outside write"} reversed your edit of ${plural(count, "file")}.`;
  const actions = (
    <>
      <Button variant="quiet" onClick={() => acceptChanges(changeIds)}>
        Leave as it is
      </Button>
      <Button variant="primary" onClick={() => perform("restoreAll", { alarm })}>
        Restore all
      </Button>
    </>
  );
  return (
    <Notice tone={alarm === "lost" ? "error" : "warning"} action={!readOnly && actions}>
      <p className="font-medium">{headline}</p>
      <p className="text-muted">
        {files.map(baseName).join(", ")}
        {count > files.length && ` and ${formatNumber(count - files.length)} more`}
      </p>
    </Notice>
  );
}

/** Leads the overview. Shows nothing when nothing is new. */
export function ActivityStatus() {
  const { data: status } = useCall("activityStatus", {});
  if (!status?.count) return null;
  return (
    <section aria-label="New changes" className="flex flex-col gap-2">
      <Alarm alarm="lost" status={status} />
      <Alarm alarm="reversed" status={status} />
      <div className="flex min-h-12 flex-wrap items-center gap-x-3 gap-y-1 rounded-lg border bg-surface px-3 py-2">
        <History aria-hidden className="size-4 shrink-0 text-muted" />
        <p className="min-w-40 flex-1 text-muted">
          <span className="font-medium text-ink">{plural(status.count, "new change")} since you last looked.</span>{" "}
          {status.byClaude > 0 && `Claude made ${formatNumber(status.byClaude)}.`}
        </p>
        <ButtonLink href="/activity?show=new">See what changed</ButtonLink>
      </div>
    </section>
  );
}
