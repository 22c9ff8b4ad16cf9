import { useId, useState } from "react";
import { type CallOutput, call } from "@/components/data/api";
import { queryClient, useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Notice, Pending } from "@/components/ui/states";
import { messageOf } from "@/lib/memory/errors";
import { INDEX_NAME } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { Target } from "@/lib/server/verify/feature";

export function RequestDialog({ target, onClose }: { target: Target; onClose(): void }) {
  const capId = useId();
  const [all, setAll] = useState(false);
  const [cap, setCap] = useState<string | null>(null);
  const [isStarting, setStarting] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const { data: request, error, isPlaceholderData } = useCall("verifyRequest", { target, all }, { keep: true });
  const budgetUsd = Number(cap ?? request?.budgetUsd);
  const count = request?.files.length ?? 0;
  const isReady = count > 0 && !request?.obstacle && !isPlaceholderData && budgetUsd >= 0.01 && budgetUsd <= 1000;

  async function start() {
    if (!request) return;
    setStarting(true);
    try {
      await call("verifyStart", { target, all, budgetUsd, shown: request.shown });
      await queryClient.refetchQueries({ queryKey: ["verifyProgress"] });
    } catch (problem) {
      setRefusal(messageOf(problem));
    }
    setStarting(false);
  }

  const footer = (
    <>
      {count > 0 && (
        <label htmlFor={capId} className="me-auto flex items-center gap-1.5">
          Stop at about $
          <Input
            id={capId}
            type="number"
            min={0.01}
            max={1000}
            step="any"
            className="w-20"
            value={cap ?? request?.budgetUsd}
            onChange={(event) => setCap(event.target.value)}
          />
        </label>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!isReady || isStarting} onClick={start}>
        {count ? `Ask about ${plural(count, "note")}` : "Ask"}
      </Button>
    </>
  );
  return (
    <Dialog title="Ask Claude what is still true" onClose={onClose} footer={footer}>
      {!request && <Pending error={error} />}
      {(refusal ?? request?.obstacle) && <Notice tone="error">{refusal ?? request?.obstacle}</Notice>}
      {request && (count ? <WhatIsSent {...request} /> : <p>There is no note left to ask about here.</p>)}
      {!!request?.withheld.length && (
        <Notice tone="warning">
          Claude may not read {request.withheld.map(baseName).join(", ")}, because of a secret. Redact that first.
        </Notice>
      )}
      {request?.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {!!request?.answered && (
        <Checkbox checked={all} onChange={(event) => setAll(event.target.checked)}>
          Also ask about the {plural(request.answered, "note")} with a verdict at this commit
        </Checkbox>
      )}
    </Dialog>
  );
}

function WhatIsSent({ files, readable, runs, turns, firstPrompt }: CallOutput<"verifyRequest">) {
  return (
    <>
      <p>
        This runs your own Claude Code, and <strong>uses your plan or API credit</strong>. It sends the{" "}
        {files.length > 1 ? `paths of ${plural(files.length, "note")}` : "note's path"}
        {files.length > 1 && files.some((file) => baseName(file) === INDEX_NAME) && " (an index counts as one)"}, the
        doubts that the checks raised, and whatever Claude then reads in:
      </p>
      <ul aria-label="What Claude may read" className="list-disc ps-5">
        {readable.map((dir) => (
          <li key={dir}>
            <Path path={dir} />
          </li>
        ))}
      </ul>
      <p className="text-muted">
        Claude can change nothing, and your deny rules hold. It gets {turns} turns
        {runs > 1 && ` in each of ${runs} runs, the most doubted notes first`}. You accept or reject whatever it
        proposes.
      </p>
      <details className="panel">
        <summary className="bg-surface px-3 py-1.5">{runs > 1 ? "The first run's prompt" : "The prompt"}</summary>
        <pre className="whitespace-pre-wrap p-3 font-mono text-xs wrap-anywhere">{firstPrompt}</pre>
      </details>
    </>
  );
}
