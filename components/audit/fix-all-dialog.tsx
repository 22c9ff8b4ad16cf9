import { useEffect, useRef, useState } from "react";
import { usePlan } from "@/components/data/use-plan";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox } from "@/components/ui/fields";
import { Badge, Notice, Pending } from "@/components/ui/states";
import type { Scope } from "@/lib/audit/scope";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";

/** With more files than this, the diffs would push the ticks out of sight. */
const MOST_UNFOLDED = 5;

export default function FixAllDialog({ scope, rule, onClose }: { scope: Scope; rule?: string; onClose(): void }) {
  const [skip, setSkip] = useState<string[]>([]);
  const { plan, error, apply } = usePlan("fixAll", { scope, rule, skip }, { onApplied: onClose });
  const toggle = (key: string) => setSkip(skip.includes(key) ? skip.filter((own) => own !== key) : [...skip, key]);

  // As in every other preview, Enter applies. The button can take the focus only once the first plan is here.
  const applyButton = useRef<HTMLButtonElement>(null);
  const isReady = plan !== undefined;
  useEffect(() => {
    if (isReady && document.activeElement?.role === "dialog") applyButton.current?.focus();
  }, [isReady]);

  const fileCount = plan ? plan.preview.files.length + plan.preview.moreFiles : 0;
  const footer = (
    <>
      <span role="status" className="me-auto text-muted">
        {plan && plural(fileCount, "file")}
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button ref={applyButton} variant="primary" disabled={!apply} onClick={apply}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog wide title={plan?.preview.summary ?? "Fix all"} onClose={onClose} footer={footer}>
      <p className="text-muted">Nothing is deleted, merged or archived, and one Undo takes it all back.</p>
      {(!plan || error) && <Pending error={error} />}
      {plan && !plan.result.length && <Notice>Nothing here has a repair.</Notice>}
      {[...groupBy(plan?.result ?? [], ({ ownerId }) => ownerId)].map(([ownerId, groups]) => (
        <fieldset key={ownerId} className="min-w-0">
          <legend className="mb-1 font-medium wrap-anywhere">{groups[0].owner}</legend>
          <ul className="panel divide-y">
            {groups.map(({ key, heading, effect, restructures }) => (
              <li key={key} className="px-3 py-1">
                <Checkbox className="w-full" checked={!skip.includes(key)} onChange={() => toggle(key)}>
                  <span className="min-w-0 flex-1">
                    {heading}. <span className="text-muted">{effect}</span>
                  </span>
                  {restructures && <Badge>Restructures</Badge>}
                </Checkbox>
              </li>
            ))}
          </ul>
        </fieldset>
      ))}
      {plan?.preview.notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      {plan && fileCount > 0 && (
        <details open={fileCount <= MOST_UNFOLDED}>
          <summary className="mb-2 py-1 font-medium">See the changes</summary>
          <PlanPreview preview={{ ...plan.preview, notices: [] }} />
        </details>
      )}
    </Dialog>
  );
}
