import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { saveReviewSettings, TYPE_LABELS } from "@/components/review/settings";
import { Input } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { Pending } from "@/components/ui/states";
import { toastError } from "@/components/ui/toast";
import type { DueDays } from "@/lib/audit/review/due";
import { MOST_DUE_DAYS } from "@/lib/memory/limits";
import { Setting } from "./setting";

const TYPES = Object.keys(TYPE_LABELS) as (keyof DueDays)[];

export function ReviewSection() {
  const { data, error } = useCall("reviewSettings", {});
  const readOnly = useReadOnly();
  if (!data) return <Pending error={error} />;
  const commit = (type: keyof DueDays, input: HTMLInputElement) => {
    if (!input.validity.valid) {
      toastError(`${TYPE_LABELS[type]}: give a whole number of days from 1 to ${MOST_DUE_DAYS}.`);
      input.value = String(data.dueDays[type]);
    } else if (input.valueAsNumber !== data.dueDays[type]) {
      void saveReviewSettings({ dueDays: { [type]: input.valueAsNumber } });
    }
  };
  return (
    <Section title="Review" lead="A memory falls due this long after you last kept it, or else after it was written.">
      <fieldset disabled={readOnly} className="panel min-w-0 divide-y">
        {TYPES.map((type) => (
          <Setting key={type} label={TYPE_LABELS[type]}>
            {({ id }) => (
              <>
                <Input
                  id={id}
                  aria-describedby={`${id}-unit`}
                  className="w-20 tabular-nums"
                  type="number"
                  required
                  min={1}
                  max={MOST_DUE_DAYS}
                  defaultValue={data.dueDays[type]}
                  onBlur={({ currentTarget }) => commit(type, currentTarget)}
                  onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(type, currentTarget)}
                />
                <span id={`${id}-unit`} className="text-muted">
                  days
                </span>
              </>
            )}
          </Setting>
        ))}
        <Setting label="Keep also dates the note today" hint="Claude then sees it as current.">
          {(control) => (
            <input
              {...control}
              type="checkbox"
              className="size-4"
              defaultChecked={data.refreshModified}
              onChange={({ target }) => saveReviewSettings({ refreshModified: target.checked })}
            />
          )}
        </Setting>
      </fieldset>
    </Section>
  );
}
