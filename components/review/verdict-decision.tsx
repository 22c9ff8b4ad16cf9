import { useState } from "react";
import { noteHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import type { IntentInput } from "@/components/data/perform";
import { inTab } from "@/components/editor/tab-drafts";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { DiffLines } from "@/components/ui/diff";
import { TextArea } from "@/components/ui/fields";
import { useHotkeys, useNoKeyRepeat } from "@/components/ui/hotkeys";
import { Quotes, whenChecked } from "@/components/verify/verdict";
import type { Decision, Member } from "./decision";

type Given = IntentInput<"answerDecision">;

interface Props {
  decision: Decision;
  member: Member;
  proposal: NonNullable<Member["proposal"]>;
  isBusy: boolean;
  onAnswer(input: Given): void;
}

/** Claude's case against one note: its quotes, and the text that it proposes. */
export function VerdictDecision({ decision, member, proposal, isBusy, onAnswer }: Props) {
  const { id, title, answers } = decision;
  const { path, reason, quotes, current, text, diff } = proposal;
  const readOnly = useReadOnly();
  // What was typed outlasts Escape, another page and a reload, and is there again on the next E.
  const draftKey = `verdict:${id} ${proposal.at}`;
  const [draft, setDraft] = useState(() => inTab.read(draftKey) ?? text ?? current);
  const [isEditing, setEditing] = useState(false);

  function give(answer: Given["answer"], own?: string) {
    if (isBusy) return;
    onAnswer({ decisionId: id, answer, text: own, ticked: [{ id: member.id, version: member.version }], unticked: [] });
  }
  const whileReading = [
    ...(text === null ? [] : [{ key: "Enter", label: "Accept", run: () => give("accept", text) }]),
    { key: "e", label: "Edit", run: () => setEditing(true) },
    { key: "r", label: "Reject", run: () => give("reject") },
    ...(answers.includes("archive") ? [{ key: "a", label: "Archive", run: () => give("archive") }] : []),
    { key: "l", label: "Later", run: () => give("later") },
  ];
  const whileEditing = [
    { key: "mod+s", label: "Save", everywhere: true, run: () => give("accept", draft) },
    { key: "Escape", label: "Back to the proposal", everywhere: true, run: () => setEditing(false) },
  ];
  const actions = readOnly ? [] : isEditing ? whileEditing : whileReading;
  useNoKeyRepeat();
  useHotkeys(actions);

  return (
    <section aria-label={title} aria-busy={isBusy} className="flex flex-col gap-3">
      <div>
        <h2 className="font-semibold text-lg wrap-anywhere">
          <bdi>{title}</bdi>
        </h2>
        <p dir="auto" className="max-w-3xl wrap-anywhere">
          {reason}
        </p>
      </div>
      <fieldset aria-label="Answers" className="sticky top-0 z-10 flex min-w-0 flex-wrap gap-2 bg-canvas py-1.5">
        {actions.map(({ key, label, run }) => (
          <Button
            key={key}
            variant={key === "Enter" || key === "mod+s" ? "primary" : "plain"}
            hotkey={isEditing ? undefined : key}
            onClick={run}
          >
            {label}
          </Button>
        ))}
      </fieldset>
      <div className="panel flex flex-col gap-2 p-3">
        <Quotes quotes={quotes} />
        <p className="text-muted text-xs">
          {whenChecked(proposal)} The quotes were found there; the judgement is Claude's.
        </p>
      </div>
      <div className="panel">
        <p className="flex flex-wrap justify-between gap-x-3 border-b bg-surface px-3 py-1.5">
          <span className="font-medium">
            {isEditing ? "Your text" : diff ? "Proposed text" : "Claude proposes no text"}
          </span>
          <AppLink href={noteHref(member.folderId ?? "", path)} className="link wrap-anywhere">
            {path}
          </AppLink>
        </p>
        {isEditing ? (
          <TextArea
            autoFocus
            aria-label="Your text"
            className="block min-h-64 w-full border-0 font-mono text-xs"
            value={draft}
            onChange={(event) => {
              inTab.write(draftKey, event.target.value);
              setDraft(event.target.value);
            }}
          />
        ) : diff ? (
          <DiffLines diff={diff} />
        ) : (
          <pre dir="auto" className="whitespace-pre-wrap p-3 font-mono text-xs wrap-anywhere">
            {current}
          </pre>
        )}
      </div>
    </section>
  );
}
