import clsx from "clsx";
import { ProgressBar } from "@/components/ui/states";
import type { Action } from "./deck";

export const OUTCOMES: Record<Action, { label: string; colour: string }> = {
  keep: { label: "Kept", colour: "bg-ok" },
  edit: { label: "Edited", colour: "bg-warn" },
  promote: { label: "Promoted", colour: "bg-accent" },
  archive: { label: "Archived", colour: "bg-muted" },
  delete: { label: "Deleted", colour: "bg-danger" },
  snooze: { label: "Snoozed", colour: "bg-control" },
  later: { label: "Left for later", colour: "bg-control" },
};
const MOST_SEGMENTS = 40;

/** One segment a card, coloured by its answer; a plain bar for a long review. */
export function Progress({ actions, left }: { actions: Action[]; left: number }) {
  const done = actions.length;
  const total = actions.length + left;
  if (total > MOST_SEGMENTS) return <ProgressBar label="Cards answered" done={done} total={total} />;
  return (
    <div
      role="progressbar"
      aria-label="Cards answered"
      aria-valuenow={done}
      aria-valuemax={total}
      className="flex gap-0.5"
    >
      {Array.from({ length: total }, (_, at) => {
        const outcome = actions[at] && OUTCOMES[actions[at]];
        return (
          <span
            key={at}
            title={outcome?.label}
            className={clsx("h-1 flex-1 rounded-full", outcome?.colour ?? "bg-line")}
          />
        );
      })}
    </div>
  );
}
