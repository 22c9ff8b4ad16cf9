import { useState } from "react";
import { usePlan } from "@/components/data/use-plan";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { MeterChange } from "@/components/ui/meter";
import { Notice, Pending } from "@/components/ui/states";
import type { ClashChoice } from "@/lib/changes/merge/merge";
import type { LostFolder } from "@/lib/disk/lost/find-lost";
import { plural } from "@/lib/memory/text/words";
import type { FolderView } from "@/lib/server/browse/views";
import type { FilePreview } from "@/lib/server/preview/preview";
import { Clash } from "./clash";
import { PickProject } from "./pick-project";

/** The meter stands at the top of the dialog instead. */
const withoutMeter = (file: FilePreview) => ({ ...file, budget: undefined });

/** Each step hides the control that led to it. */
const takeFocus = (element: HTMLElement | null) => element?.focus();

const WAYS = {
  Move: "Only the new path loads it.",
  Copy: "The old folder stays as it is, and the two then grow apart.",
  Share: "The two are merged once, and both paths load one folder.",
};
type Way = keyof typeof WAYS;

function usualWay(stranded: LostFolder | undefined): Way {
  if (!stranded) return "Share";
  // Moving a link takes nothing from anyone else, so only other doubts start from a copy.
  return stranded.doubt !== null && !stranded.linked ? "Copy" : "Move";
}

interface Props {
  folder: FolderView;
  /** Left out for memory that Claude loads. */
  stranded?: LostFolder;
  onClose(): void;
}

export default function ReconnectDialog({ folder, stranded, onClose }: Props) {
  const folderId = folder.id;
  const title = `${stranded ? "Reconnect" : "Share"} ${folder.name}`;
  const [to, setTo] = useState<string | null>(null);
  const [typed, setTyped] = useState("");
  const [way, setWay] = useState(usualWay(stranded));
  const [replacePath, setReplacePath] = useState(false);
  const [choices, setChoices] = useState<Record<string, ClashChoice>>({});
  const { plan, error, apply } = usePlan(
    "reconnect",
    to ? { folderId, to, copy: way === "Copy", share: way === "Share", replacePath, choices } : null,
    { onApplied: onClose },
  );

  const result = plan?.result;
  const counts = result && [
    result.added > 0 && `${plural(result.added, "file")} to add.`,
    result.identical > 0 && `${plural(result.identical, "file is", "files are")} already there.`,
    result.listed > 0 && `${plural(result.listed, "note gets", "notes get")} an entry, so that the index hides none.`,
  ];
  const ways: Way[] = folder.agent ? ["Move", "Copy"] : ["Move", "Copy", "Share"];
  const chooseWay = (chosen: Way) => {
    setWay(chosen);
    // In a share the other side's notes arrive, so an earlier choice would mean its opposite.
    setChoices({});
  };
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
        {way} memory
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
        <PickProject folderId={stranded ? folderId : null} typed={typed} onType={setTyped} onPick={setTo} />
      )}
      {to && (
        <fieldset aria-label="What to do" className="flex flex-col">
          {ways.map((option) => (
            <label key={option} className="inline-flex min-h-6 items-center gap-2">
              <input type="radio" name="way" checked={way === option} onChange={() => chooseWay(option)} />
              <span>
                <span className="font-medium">{option}.</span> <span className="text-muted">{WAYS[option]}</span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {to && error && <Notice tone="error">{error.message}</Notice>}
      {to && !plan && !error && <Pending />}
      {plan && result && (
        <>
          <p role="status">
            There Claude loads <Path path={result.folder} />. {counts?.filter(Boolean).join(" ")}
          </p>
          {stranded?.doubt && <Notice tone="warning">{stranded.doubt}</Notice>}
          {result.oldPath && (
            <Checkbox checked={replacePath} onChange={() => setReplacePath(!replacePath)}>
              <span>
                Replace <Path path={result.oldPath.path} /> with the new path in {plural(result.oldPath.files, "file")}
              </span>
            </Checkbox>
          )}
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
