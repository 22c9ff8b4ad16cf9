import { type CallInput, call } from "@/components/data/api";
import { Checkbox } from "@/components/ui/fields";
import type { DueDays } from "@/lib/audit/review/due";
import { inTurn } from "./deck";

export const TYPE_LABELS: Record<keyof DueDays, string> = {
  project: "Project",
  reference: "Reference",
  feedback: "Feedback",
  user: "User",
  other: "Index facts, other",
};

export const saveReviewSettings = (changes: CallInput<"setReviewSettings">) =>
  inTurn(() => call("setReviewSettings", changes));

export const RefreshToggle = ({ on }: { on: boolean }) => (
  <Checkbox defaultChecked={on} onChange={({ target }) => saveReviewSettings({ refreshModified: target.checked })}>
    Keep also dates the note today, so that Claude sees it as current
  </Checkbox>
);
