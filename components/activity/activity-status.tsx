"use client";

import { History } from "lucide-react";
import type { CallOutput } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { StatusTile } from "@/components/ui/status-tile";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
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

/** Leads the overview when memory was lost or an edit reversed. */
export function ActivityAlarms() {
  const { data: status } = useCall("activityStatus", {});
  if (!status?.lost.count && !status?.reversed.count) return null;
  return (
    <section aria-label="New changes" className="flex flex-col gap-2">
      <Alarm alarm="lost" status={status} />
      <Alarm alarm="reversed" status={status} />
    </section>
  );
}

/** Always there, so that the page does not jump when the first look at the disk finds something. */
export function ActivityStatus() {
  const { data: status } = useCall("activityStatus", {});
  const readOnly = useReadOnly();
  const action = status?.count ? <ButtonLink href="/activity?show=new">See what changed</ButtonLink> : null;
  return (
    <StatusTile icon={History} action={action}>
      {status?.count ? (
        <>
          <span className="block font-medium text-ink">
            {plural(status.count, "new change")} since you last looked.
          </span>{" "}
          {status.byClaude > 0 && `Claude made ${formatNumber(status.byClaude)}.`}
        </>
      ) : status?.isKnown ? (
        "Nothing has changed since you last looked."
      ) : readOnly ? (
        "Changes are not recorded while read-only."
      ) : (
        <span className="appear-late">Looking for changes…</span>
      )}
    </StatusTile>
  );
}
