import clsx from "clsx";
import { Undo2 } from "lucide-react";
import { useState } from "react";
import { useAddress } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { Age } from "@/components/ui/format";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Section } from "@/components/ui/page";
import { Empty, Pending } from "@/components/ui/states";
import { AskDialog } from "@/components/verify/ask-claude";
import { HoldingNotice } from "@/components/verify/keep-holding";
import { plural } from "@/lib/memory/text/words";
import { DecisionView } from "./decision";
import { BudgetBack } from "./summary";
import { useAnswering } from "./use-answering";
import { VerdictDecision } from "./verdict-decision";

export type Agenda = CallOutput<"agenda">;

/** The decisions that wait, and the open one beside them. An answer opens the next. */
export function AgendaView() {
  const address = useAddress();
  const readOnly = useReadOnly();
  const input = { scope: address.get("scope"), open: address.get("decision") };
  const { data: agenda, error, isPlaceholderData } = useCall("agenda", input, { keep: true });
  // Whoever has come for Claude's verdicts gets them one after another.
  const nextVerdict =
    agenda?.open?.kind === "verdict" &&
    agenda.waiting.find(({ id, kind }) => kind === "verdict" && id !== agenda.open?.id)?.id;
  const { isBusy, answer, fix, undo } = useAnswering((wasUndo) =>
    address.set({ decision: (!wasUndo && nextVerdict) || null }, { replace: true }),
  );
  const [asked, setAsked] = useState<string[] | null>(null);

  const all = [...(agenda?.waiting ?? []), ...(agenda?.later ?? [])];
  const step = (by: number) => {
    const next = all[all.findIndex(({ id }) => id === agenda?.open?.id) + by];
    if (next) address.set({ decision: next.id }, { replace: true });
  };
  const canUndo = !readOnly && !!agenda?.lastStep;
  useHotkeys([
    { key: "n", label: "Next decision", run: () => step(1) },
    { key: "b", label: "Previous decision", run: () => step(-1) },
    ...(canUndo || isBusy ? [{ key: "u", label: "Undo the last answer", run: undo }] : []),
  ]);
  if (!agenda) return <Pending error={error} />;

  const { waiting, later, minutes, open, lastStep } = agenda;
  const first = open?.members[0];
  const row = ({ id, title }: Agenda["waiting"][number]) => (
    <li key={id}>
      <AppLink
        href={address.with({ decision: id })}
        aria-current={id === open?.id || undefined}
        className={clsx(
          "block rounded-md px-2 py-1.5 wrap-anywhere hover:bg-hover",
          id === open?.id ? "bg-hover font-medium" : "text-muted",
        )}
      >
        <bdi className="line-clamp-2">{title}</bdi>
      </AppLink>
    </li>
  );
  return (
    <div className={clsx("grid items-start gap-6", all.length > 0 && "lg:grid-cols-[16rem_minmax(0,1fr)]")}>
      <div className="flex min-w-0 flex-col gap-3 lg:order-2">
        {canUndo && (
          <p className="flex items-center gap-2 text-muted text-xs">
            <Button variant="quiet" icon={Undo2} hotkey="U" disabled={isBusy} onClick={undo}>
              Undo
            </Button>
            <span className="min-w-0 truncate">{lastStep}</span>
          </p>
        )}
        <HoldingNotice scope={input.scope} />
        {asked && <AskDialog target={{ files: asked }} onClose={() => setAsked(null)} />}
        {open && first?.proposal ? (
          <VerdictDecision
            key={`${open.id} ${first.proposal.at}`}
            decision={open}
            member={first}
            proposal={first.proposal}
            isBusy={isBusy || isPlaceholderData}
            onAnswer={answer}
          />
        ) : open ? (
          <DecisionView
            key={open.id}
            decision={open}
            isBusy={isBusy || isPlaceholderData}
            onAnswer={answer}
            onFix={fix}
            onAsk={setAsked}
          />
        ) : (
          <Finished {...agenda} />
        )}
      </div>
      {all.length > 0 && (
        <nav aria-label="Decisions" className="flex min-w-0 flex-col gap-1">
          <p role="status" className="px-2 font-medium">
            {waiting.length
              ? `${plural(waiting.length, "decision")}, about ${plural(minutes, "minute")}`
              : "None waiting"}
          </p>
          <ol>{waiting.map(row)}</ol>
          {later.length > 0 && <p className="mt-2 px-2 font-medium">Left for later</p>}
          <ol>{later.map(row)}</ol>
        </nav>
      )}
    </div>
  );
}

function Finished({ done, later, budgets, lastAt }: Agenda) {
  const rest = later.length
    ? `${plural(later.length, "decision is", "decisions are")} left for later.`
    : "Nothing needs a decision.";
  if (!done.length)
    return (
      <Empty as="h2" title={rest}>
        {lastAt && (
          <>
            Last review <Age ms={lastAt} />.
          </>
        )}
      </Empty>
    );
  return (
    <>
      <Section title="Review finished" lead={`You gave ${plural(done.length, "answer")}. ${rest}`}>
        <ul aria-label="What you did" className="panel divide-y">
          {done.map((summary, at) => (
            <li key={at} className="px-3 py-1.5 wrap-anywhere">
              {summary}
            </li>
          ))}
        </ul>
      </Section>
      <BudgetBack budgets={budgets} />
    </>
  );
}
