import { useId, useState } from "react";
import type { CallOutput } from "@/components/data/api";
import type { IntentInput } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { usePlan } from "@/components/data/use-plan";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog } from "@/components/ui/dialog";
import { PlanPreview } from "@/components/ui/diff";
import { Checkbox, Field, Select, TextArea } from "@/components/ui/fields";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Notice, Pending } from "@/components/ui/states";
import type { CardRef } from "@/lib/memory/cards";
import { Audience, type Target, TargetList } from "./promote-targets";

interface Props {
  title: string;
  /** The first gives the wording. */
  cards: CardRef[];
  prefer: Target["kind"];
  /** In place of the first card's own wording. */
  wording?: string;
  /** Whether the cards stay in memory, until the user says otherwise. */
  keepsCards?: boolean;
  inReview?: boolean;
  onDone?(): void;
  onClose(): void;
}

export function PromoteDialog({ cards, ...props }: Props) {
  const [projectId, setProjectId] = useState<string>();
  const source = { cards: cards.map(({ id, version }) => ({ id, version })), projectId };
  const { data: choices, error } = useCall("promotionChoices", source, { keep: true });
  if (choices) return <Promotion {...props} source={source} choices={choices} onProject={setProjectId} />;
  return (
    <Dialog wide title={props.title} onClose={props.onClose}>
      <Pending error={error} />
    </Dialog>
  );
}

interface PromotionProps extends Omit<Props, "cards"> {
  source: Pick<IntentInput<"promote">, "cards" | "projectId">;
  choices: CallOutput<"promotionChoices">;
  onProject(id: string): void;
}

function Promotion({
  title,
  source,
  choices,
  prefer,
  wording,
  keepsCards,
  inReview,
  onProject,
  onDone,
  onClose,
}: PromotionProps) {
  const form = useId();
  const [targetId, setTargetId] = useState<string>();
  const [edits, setEdits] = useState<Partial<typeof choices.drafts>>({});
  const [keeps, setKeeps] = useState<boolean | undefined>(keepsCards || undefined);
  const [confirmedText, setConfirmedText] = useState<string>();
  const [isAsking, setAsking] = useState(false);

  const open = choices.targets.filter(({ blocked }) => !blocked);
  const target = open.find(({ id }) => id === targetId) ?? open.find(({ kind }) => kind === prefer) ?? open[0];
  const draft = target?.kind === "agent" ? "note" : "instruction";
  const text = edits[draft] ?? (draft === "instruction" ? wording : undefined) ?? choices.drafts[draft];
  const keepSource = keeps ?? Boolean(target?.staysBecause);
  const holdsSecret = useCall("holdsSecret", { text }, { keep: true }).data;
  // The confirmation is for one text: an edit may bring in another secret.
  const withSecret = confirmedText === text;
  const onApplied = () => {
    onDone?.();
    onClose();
  };
  const { plan, error, apply } = usePlan(
    "promote",
    target ? { ...source, targetId: target.id, text, keepSource, withSecret, inReview } : null,
    { onApplied, isTyped: true, message: inReview ? false : undefined },
  );
  const close = () => (Object.keys(edits).length ? setAsking(true) : onClose());
  useHotkeys([{ key: "mod+Enter", label: "Promote", everywhere: true, run: () => !isAsking && apply?.() }]);

  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={!apply}>
        Promote
      </Button>
    </>
  );
  return (
    <Dialog wide title={title} onClose={close} footer={footer}>
      <form
        id={form}
        className="grid gap-4 md:grid-cols-[17rem_1fr]"
        onSubmit={(event) => {
          event.preventDefault();
          void apply?.();
        }}
      >
        <div className="flex min-w-0 flex-col gap-3">
          {choices.projects.length > 1 && (
            <Select aria-label="This project" onChange={(event) => onProject(event.target.value)}>
              {choices.projects.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          )}
          <TargetList targets={choices.targets} chosen={target} onChoose={setTargetId} />
        </div>
        <div className="flex min-w-0 flex-col gap-3">
          <Field label="Text">
            {(control) => (
              <TextArea
                {...control}
                className="max-h-56 font-mono text-xs!"
                value={text}
                onChange={(event) => setEdits({ ...edits, [draft]: event.target.value })}
              />
            )}
          </Field>
          {holdsSecret && (
            <Checkbox
              checked={withSecret}
              onChange={(event) => setConfirmedText(event.target.checked ? text : undefined)}
            >
              Write the secret too
            </Checkbox>
          )}
          {target && <Audience target={target} keepsSource={keepSource} />}
          <div>
            <Checkbox checked={keepSource} onChange={(event) => setKeeps(event.target.checked)}>
              Leave {source.cards.length > 1 ? "the copies" : "it"} in memory too
            </Checkbox>
            {target?.staysBecause && <p className="ps-5.5 text-muted text-xs">{target.staysBecause}</p>}
          </div>
        </div>
      </form>
      {!target && <Notice tone="error">None of these places can be written.</Notice>}
      {target && (!plan || error) && <Pending error={error} />}
      {plan && <PlanPreview preview={plan.preview} />}
      {isAsking && (
        <ConfirmDialog
          title="Discard your changes?"
          action="Discard"
          onConfirm={onClose}
          onClose={() => setAsking(false)}
        >
          Your wording has not been saved anywhere.
        </ConfirmDialog>
      )}
    </Dialog>
  );
}
