import { call } from "@/components/data/api";
import { perform } from "@/components/data/perform";
import type { MenuItem } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import { inTurn } from "./deck";

const SNOOZES = { "a week": 7, "a month": 30, "three months": 90 };

/** Menu items that answer for all that is due in a project. During a review, its own Undo takes them back. */
export function scopeActions(scope: string, name: string, { announce }: { announce: boolean }): MenuItem[] {
  const settle = (snoozeDays?: number) =>
    inTurn(async () => {
      const { summary } = await call("settleScope", { scope, snoozeDays });
      const undo = () => perform("reviewUndo", {}, { message: false });
      if (announce) toast(`Done: ${summary}`, { action: { label: "Undo", run: undo } });
    });
  return [
    { label: `Keep all that is due in ${name}`, run: () => settle() },
    ...Object.entries(SNOOZES).map(([time, days]) => ({ label: `Snooze it for ${time}`, run: () => settle(days) })),
  ];
}
