import { type CallInput, call } from "@/components/data/api";
import { Checkbox, Field, Input } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { toastError } from "@/components/ui/toast";
import type { DueDays } from "@/lib/audit/review/due";
import type { ReviewSettings } from "@/lib/disk/state/review-progress";
import { MOST_DUE_DAYS } from "@/lib/memory/limits";
import { inTurn } from "./deck";

export const TYPE_LABELS: Record<keyof DueDays, string> = {
  project: "Project",
  reference: "Reference",
  feedback: "Feedback",
  user: "User",
  other: "Index facts, other",
};

const save = (changes: CallInput<"setReviewSettings">) => inTurn(() => call("setReviewSettings", changes));

export const RefreshToggle = ({ on }: { on: boolean }) => (
  <Checkbox defaultChecked={on} onChange={({ target }) => save({ refreshModified: target.checked })}>
    Keep also dates the note today, so that Claude sees it as current
  </Checkbox>
);

export function Settings({ settings: { dueDays, refreshModified } }: { settings: ReviewSettings }) {
  const commit = (type: keyof DueDays, input: HTMLInputElement) => {
    if (!input.validity.valid) {
      toastError(`${TYPE_LABELS[type]}: give a whole number of days from 1 to ${MOST_DUE_DAYS}.`);
      input.value = String(dueDays[type]);
    } else if (input.valueAsNumber !== dueDays[type]) void save({ dueDays: { [type]: input.valueAsNumber } });
  };
  return (
    <Section title="Days until due" lead="Counted from when you last kept a memory, or else from when it was written.">
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-5">
        {(Object.keys(TYPE_LABELS) as (keyof DueDays)[]).map((type) => (
          <Field key={type} label={TYPE_LABELS[type]}>
            {(control) => (
              <Input
                {...control}
                type="number"
                required
                min={1}
                max={MOST_DUE_DAYS}
                defaultValue={dueDays[type]}
                onBlur={({ currentTarget }) => commit(type, currentTarget)}
                onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(type, currentTarget)}
              />
            )}
          </Field>
        ))}
      </div>
      <RefreshToggle on={refreshModified} />
    </Section>
  );
}
