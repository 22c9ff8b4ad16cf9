import { useState } from "react";
import { lostHref, useNavigate } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import type { IntentInput } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { formatNumber } from "@/components/ui/format";
import { useHotkeys, useNoKeyRepeat } from "@/components/ui/hotkeys";
import { AskButton } from "@/components/verify/ask-claude";
import type { Answer } from "@/lib/audit/review/agenda/decision";
import type { Agenda } from "./agenda";
import { MemberRow } from "./member-row";
import { PromoteDialog } from "./promote-dialog";

export type Decision = NonNullable<Agenda["open"]>;
export type Member = Decision["members"][number];

/** An answer with no key of its own is always the suggested one, which Enter gives. */
const ANSWERS: Record<Answer | "later", { label: string; key?: string }> = {
  redact: { label: "Redact" },
  reconnect: { label: "Reconnect" },
  repair: { label: "Repair" },
  fit: { label: "Fit" },
  move: { label: "Move" },
  archive: { label: "Archive", key: "a" },
  unlink: { label: "Unlink", key: "r" },
  update: { label: "Update", key: "m" },
  promote: { label: "Promote", key: "p" },
  keep: { label: "Keep", key: "k" },
  delete: { label: "Delete", key: "d" },
  accept: { label: "Accept" },
  reject: { label: "Reject", key: "r" },
  later: { label: "Later", key: "l" },
};
const ROWS_AT_FIRST = 40;

interface Props {
  decision: Decision;
  isBusy: boolean;
  onAnswer(input: IntentInput<"answerDecision">): void;
  onFix(input: IntentInput<"reviewFix">): void;
  onAsk(files: string[]): void;
}

export function DecisionView({ decision, isBusy, onAnswer, onFix, onAsk }: Props) {
  const { id, kind, title, reasons, answers, members } = decision;
  const readOnly = useReadOnly();
  const navigate = useNavigate();
  const [unticked, setUnticked] = useState(new Set<string>());
  // Where the answer depends on what a note says, the first one is open.
  const [openId, setOpenId] = useState(answers[0] === "keep" || members.length === 1 ? members[0]?.id : undefined);
  const [tool, setTool] = useState<"edit" | "promote" | null>(null);
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const ticked = members.filter((member) => !unticked.has(member.id));
  const position = members.findIndex((member) => member.id === openId);
  const current = members[position];

  function give(answer: Answer | "later") {
    if (isBusy || (!ticked.length && answer !== "later")) return;
    if (answer === "reconnect") return navigate(lostHref(members[0]?.folderId));
    if (answer === "promote") return kind === "taught" ? navigate("/review?view=taught") : setTool("promote");
    const refs = (answer === "later" ? members : ticked).map((member) => ({ id: member.id, version: member.version }));
    onAnswer({ decisionId: id, answer, ticked: refs, unticked: [...unticked] });
  }
  const toggle = (member: Member) =>
    setUnticked(
      (old) => new Set(old.has(member.id) ? [...old].filter((other) => other !== member.id) : [...old, member.id]),
    );
  function step(by: number) {
    const next = Math.min(Math.max(position + by, 0), members.length - 1);
    setOpenId(members[next]?.id);
    setShown(Math.max(shown, next + 1));
  }

  const offered = readOnly ? [] : [...answers, "later" as const];
  // Whether a doubted note is still true is for the user to say, so there nothing is suggested.
  const suggested = answers[0] === "keep" ? null : answers[0];
  const fix = readOnly || suggested ? undefined : current?.fix;
  useNoKeyRepeat();
  useHotkeys(
    tool
      ? []
      : [
          { key: "ArrowDown", label: "Read the next one", run: () => step(1) },
          { key: "ArrowUp", label: "Read the one before", run: () => step(-1) },
          ...offered.flatMap((answer) => {
            const { label, key } = ANSWERS[answer];
            const keys = [...(key ? [key] : []), ...(answer === suggested ? ["Enter"] : [])];
            return keys.map((own) => ({ key: own, label, run: () => give(answer) }));
          }),
          ...(current && !readOnly
            ? [{ key: "x", label: "Tick or untick the open one", run: () => toggle(current) }]
            : []),
          ...(fix ? [{ key: "f", label: fix.label, run: () => onFix(fix) }] : []),
          ...(current?.cardId && !readOnly
            ? [{ key: "e", label: "Edit the open one", run: () => setTool("edit") }]
            : []),
        ],
  );

  // Claude cannot help with a secret, which it may not read, nor with a matter of form.
  const isAboutTruth =
    !["secret", "orphan", "fit", "repairs"].includes(kind) && members.some(({ folderId }) => folderId);
  const spares = answers[0] === "archive" || answers[0] === "move";
  return (
    <section aria-label={title} aria-busy={isBusy} className="flex flex-col gap-3">
      <div>
        <h2 className="font-semibold text-lg wrap-anywhere">
          <bdi>{title}</bdi>
        </h2>
        <p className="max-w-3xl text-muted wrap-anywhere">{reasons.join(" ")}</p>
      </div>
      <fieldset
        aria-label="Answers"
        disabled={tool === "edit"}
        className="sticky top-0 z-10 flex min-w-0 flex-wrap items-center gap-2 bg-canvas py-1.5"
      >
        {fix && (
          <Button hotkey="F" title={fix.label} className="max-w-72" onClick={() => onFix(fix)}>
            {fix.label}
          </Button>
        )}
        {offered.map((answer) => (
          <Button
            key={answer}
            variant={answer === suggested ? "primary" : answer === "delete" ? "danger" : "plain"}
            hotkey={answer === suggested ? "Enter" : ANSWERS[answer].key}
            disabled={!ticked.length && answer !== "later"}
            onClick={() => give(answer)}
          >
            {`${ANSWERS[answer].label}${members.length > 1 && answer !== "later" ? ` ${formatNumber(ticked.length)}` : ""}`}
          </Button>
        ))}
        {isAboutTruth && ticked.length > 0 && (
          <AskButton hotkey="c" onClick={() => tool || onAsk([...new Set(ticked.map(({ file }) => file))])} />
        )}
        {members.length > 1 && !readOnly && (
          <Checkbox
            className="ms-auto text-muted text-xs"
            checked={ticked.length === members.length}
            onChange={({ target }) => setUnticked(new Set(target.checked ? [] : members.map((member) => member.id)))}
          >
            All. ↑ ↓ read, X unticks; those {spares ? "stay as they are" : "are asked again"}.
          </Checkbox>
        )}
      </fieldset>
      <ul aria-label="In this decision" className="panel divide-y">
        {members.slice(0, shown).map((member) => (
          <MemberRow
            key={member.id}
            member={member}
            isTicked={members.length > 1 && !readOnly ? !unticked.has(member.id) : null}
            isOpen={member === current}
            isEditing={member === current && tool === "edit"}
            onTick={() => toggle(member)}
            onOpen={() => tool || setOpenId(member === current ? undefined : member.id)}
            onEdit={(isEditing) => setTool(isEditing ? "edit" : null)}
          />
        ))}
      </ul>
      {members.length > shown && (
        <Button variant="quiet" className="self-start" onClick={() => setShown(members.length)}>
          Show all {formatNumber(members.length)}
        </Button>
      )}
      {tool === "promote" && (
        <PromoteDialog inReview title="Make it global" cards={ticked} prefer="global" onClose={() => setTool(null)} />
      )}
    </section>
  );
}
