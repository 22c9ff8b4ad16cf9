import { useState } from "react";
import { useMemory } from "@/components/data/memory";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { MeterChange } from "@/components/ui/meter";
import { Notice, Pending } from "@/components/ui/states";
import type { ClashChoice } from "@/lib/changes/merge/merge";
import type { Stranded } from "@/lib/disk/stranded/find-stranded";
import { plural } from "@/lib/memory/words";
import type { FilePreview } from "@/lib/server/proposals/preview";
import { Clash } from "./clash";
import { PickProject } from "./pick-project";
import { usePlan } from "./use-plan";

/** The meter stands at the top of the dialog instead. */
const withoutMeter = (file: FilePreview) => ({ ...file, budget: undefined });

/** Each step hides the control that led to it. */
const takeFocus = (element: HTMLElement | null) => element?.focus();

export default function ReconnectDialog({ stranded, onClose }: { stranded: Stranded; onClose(): void }) {
  const { folderId, doubt, linked } = stranded;
  const title = `Reconnect ${useMemory().folders.get(folderId)?.name ?? "memory"}`;
  const [to, setTo] = useState<string | null>(null);
  const [typed, setTyped] = useState("");
  // Moving a link takes nothing from anyone else, so only other doubts start from a copy.
  const [copy, setCopy] = useState(doubt !== null && !linked);
  const [replacePath, setReplacePath] = useState(false);
  const [choices, setChoices] = useState<Record<string, ClashChoice>>({});
  const { plan, error, apply } = usePlan(
    "reconnect",
    to ? { folderId, to, copy, replacePath, choices } : null,
    onClose,
  );

  const result = plan?.result;
  const counts = result && [
    result.added > 0 && `${plural(result.added, "file")} to add.`,
    result.identical > 0 && `${plural(result.identical, "file is", "files are")} already there.`,
    result.listed > 0 && `${plural(result.listed, "note gets", "notes get")} an entry, so that the index hides none.`,
  ];
  const back = () => {
    setTo(null);
    setChoices({});
  };
  const footer = to && (
    <>
      <Button className="me-auto" onClick={back}>
        Back
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!apply} onClick={apply}>
        {copy ? "Copy memory" : "Move memory"}
      </Button>
    </>
  );
  return (
    <Dialog wide={to !== null} title={title} onClose={onClose} footer={footer}>
      {to ? (
        <h3 ref={takeFocus} tabIndex={-1} className="font-medium outline-none">
          To <Path path={to} />
        </h3>
      ) : (
        <PickProject folderId={folderId} typed={typed} onType={setTyped} onPick={setTo} />
      )}
      {to && error && <Notice tone="error">{error}</Notice>}
      {to && !plan && !error && <Pending />}
      {plan && result && (
        <>
          <p role="status">
            There Claude loads <Path path={result.folder} />. {counts?.filter(Boolean).join(" ")}
          </p>
          {doubt && <Notice tone="warning">{doubt}</Notice>}
          <div className="flex flex-col">
            <Checkbox checked={copy} onChange={() => setCopy(!copy)}>
              Copy, and leave the old folder as it is
            </Checkbox>
            {result.oldPath && (
              <Checkbox checked={replacePath} onChange={() => setReplacePath(!replacePath)}>
                <span>
                  Replace <Path path={result.oldPath.path} /> with the new path in{" "}
                  {plural(result.oldPath.files, "file")}
                </span>
              </Checkbox>
            )}
          </div>
          {result.budget && <MeterChange {...result.budget} />}
          {result.clashes.map((clash) => (
            <Clash
              key={clash.path}
              clash={clash}
              choice={choices[clash.path] ?? "both"}
              onChoose={(choice) => setChoices({ ...choices, [clash.path]: choice })}
            />
          ))}
          <PlanPreview preview={{ ...plan.preview, files: plan.preview.files.map(withoutMeter) }} />
        </>
      )}
    </Dialog>
  );
}
