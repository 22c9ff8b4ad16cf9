import { useEffect, useRef, useState } from "react";
import type { IntentResult } from "@/components/data/perform";
import { usePlan } from "@/components/data/use-plan";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox } from "@/components/ui/fields";
import { MeterChange } from "@/components/ui/meter";
import { Notice, Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";

type Move = IntentResult<"fitIndex">[number];

export default function FitIndexDialog({ folderId, onClose }: { folderId: string; onClose(): void }) {
  const [held, setHeld] = useState<Move[]>([]);
  // A move that is ticked again keeps its row until the next plan lists it.
  const [everHeld, setEverHeld] = useState<Move[]>([]);
  const hold = held.map(({ line }) => line);
  const { plan, error, apply } = usePlan("fitIndex", { folderId, hold }, { onApplied: onClose });
  const isCurrent = apply !== undefined;
  if (isCurrent && everHeld.length > held.length) setEverHeld(held);

  // As in every other preview, Enter applies. The button can take the focus only once the first plan is here.
  const applyButton = useRef<HTMLButtonElement>(null);
  const isReady = plan !== undefined;
  useEffect(() => {
    if (isReady && document.activeElement?.role === "dialog") applyButton.current?.focus();
  }, [isReady]);
  const budget = plan?.preview.files.find((file) => file.budget)?.budget;
  const moves = [...new Map([...(plan?.result ?? []), ...everHeld].map((move) => [move.line, move])).values()].sort(
    (a, b) => a.line - b.line,
  );
  const isHeld = (move: Move) => held.some(({ line }) => line === move.line);
  const toggle = (move: Move) => {
    setHeld(isHeld(move) ? held.filter(({ line }) => line !== move.line) : [...held, move]);
    if (!isHeld(move)) setEverHeld([...everHeld, move]);
  };
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button ref={applyButton} variant="primary" disabled={!apply} onClick={apply}>
        Apply
      </Button>
    </>
  );

  return (
    <Dialog wide title={plan?.preview.summary ?? "Fit the index"} onClose={onClose} footer={footer}>
      <p className="text-muted">
        These parts move into notes, and the index points to them. No line is lost. Untick what must stay in the index.
      </p>
      {(!plan || error) && <Pending error={error} />}
      {budget && <MeterChange {...budget} />}
      {plan?.preview.notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      {plan && !moves.length && (
        <Notice>Nothing needs to move: the index loads whole, and what could go is feedback or about you.</Notice>
      )}
      {moves.length > 0 && (
        <ul className="panel max-h-72 divide-y overflow-y-auto">
          {moves.map((move) => (
            <li key={move.line} className="px-3 py-1">
              <Checkbox className="w-full" checked={!isHeld(move)} onChange={() => toggle(move)}>
                <bdi className="min-w-0 flex-1 wrap-anywhere sm:truncate">{move.title}</bdi>
                <span className="max-w-[35%] truncate text-muted text-xs max-sm:hidden">
                  {isHeld(move) ? "stays" : `→ ${move.to}`}
                </span>
              </Checkbox>
            </li>
          ))}
        </ul>
      )}
      {plan && plan.preview.files.length > 0 && (
        <details>
          <summary className="mb-2 py-1 font-medium">
            See the changes to {plural(plan.preview.files.length + plan.preview.moreFiles, "file")}
          </summary>
          <PlanPreview preview={{ ...plan.preview, notices: [] }} />
        </details>
      )}
    </Dialog>
  );
}
