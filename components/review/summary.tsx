import clsx from "clsx";
import { Undo2 } from "lucide-react";
import { folderHref } from "@/components/data/address";
import { call } from "@/components/data/api";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { useHotkeys } from "@/components/ui/hotkeys";
import { MeterChange } from "@/components/ui/meter";
import { Page, Section } from "@/components/ui/page";
import { Badge, Notice } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { type Action, inTurn, play, type Review } from "./deck";
import { OUTCOMES, Progress } from "./progress";
import { useStartReview } from "./use-start-review";
import { useTaughtCount } from "./use-taught-count";

const CHANGES_SHOWN = 100;

export function Summary({ review }: { review: Review }) {
  const { actions, left, changes, scope, lastStep } = review;
  const { data: status } = useCall("reviewStatus", {});
  const start = useStartReview();
  const taught = useTaughtCount();
  const due = (scope ? status?.scopes.find(({ id }) => id === scope)?.due : status?.due) ?? 0;
  const setPhase = (phase: "open" | "closed") => inTurn(() => call("setReviewPhase", { phase }));
  const next = () => (left ? setPhase("open") : start(scope, "batch"));
  const nextLabel = left ? "Resume" : "Next batch";
  useHotkeys([
    { key: "Enter", label: "Close the review", run: () => setPhase("closed") },
    ...(lastStep ? [{ key: "u", label: "Undo the last step", run: () => play("undo") }] : []),
    ...(left || due ? [{ key: "n", label: nextLabel, run: next }] : []),
  ]);
  const counts = (Object.keys(OUTCOMES) as Action[])
    .map((action) => ({ ...OUTCOMES[action], count: actions.filter((one) => one === action).length }))
    .filter(({ count }) => count);

  const buttons = (
    <>
      {lastStep && (
        <Button variant="quiet" icon={Undo2} hotkey="U" title={lastStep} onClick={() => play("undo")}>
          Undo
        </Button>
      )}
      {left + due > 0 && (
        <Button hotkey="N" onClick={next}>
          {nextLabel}
        </Button>
      )}
      <Button variant="primary" hotkey="Enter" onClick={() => setPhase("closed")}>
        Done
      </Button>
    </>
  );
  const rest = status && (due ? `${plural(due, "card is", "cards are")} still due.` : "Nothing else is due.");
  return (
    <Page
      narrow
      title="Review finished"
      lead={`You went through ${plural(actions.length, "card")}. ${rest ?? ""}`}
      actions={buttons}
    >
      <div className="flex flex-col gap-3">
        <Progress actions={actions} left={left} />
        <ul aria-label="Answers" className="flex flex-wrap gap-x-6 gap-y-1 text-base">
          {counts.map(({ label, colour, count }) => (
            <li key={label} className="flex items-center gap-2">
              <span aria-hidden className={clsx("size-2 rounded-full", colour)} />
              <span>
                <b className="font-semibold">{formatNumber(count)}</b> {label.toLowerCase()}
              </span>
            </li>
          ))}
        </ul>
      </div>
      {taught > 0 && (
        <Notice action={<ButtonLink href="/review?view=taught">Show</ButtonLink>}>
          {plural(taught, "rule is", "rules are")} taught in more than one project, and could be said once.
        </Notice>
      )}
      <BudgetBack budgets={review.budgets} />
      <Section title="What changed">
        {changes.length ? (
          <ul className="panel divide-y">
            {changes.slice(0, CHANGES_SHOWN).map(({ changeId, summary }) => (
              <li key={changeId} className="px-3 py-1.5 wrap-anywhere">
                {summary}
              </li>
            ))}
          </ul>
        ) : (
          <p className="text-muted">No file changed.</p>
        )}
        {changes.length > 0 && (
          <p className="text-muted">
            <AppLink href="/activity" className="link">
              Activity
            </AppLink>{" "}
            has {changes.length > CHANGES_SHOWN ? `all ${formatNumber(changes.length)} changes` : "each change"}, and
            can undo them. A deleted note can also be restored from the trash at any time.
          </p>
        )}
      </Section>
    </Page>
  );
}

export function BudgetBack({ budgets }: Pick<Review, "budgets">) {
  if (!budgets.length) return null;
  const sum = (part: "lines" | "chars") => budgets.reduce((total, budget) => total + budget[part], 0);
  const freed = [
    sum("lines") > 0 && plural(sum("lines"), "line"),
    sum("chars") > 0 && plural(sum("chars"), "character"),
  ];
  return (
    <Section title="Index budget">
      {freed.some(Boolean) && <Notice tone="ok">You got back {freed.filter(Boolean).join(" and ")}.</Notice>}
      {budgets.map(({ folderId, name, before, after }) => (
        <div key={folderId} className="panel flex flex-col gap-2 p-3">
          <p className="flex items-center gap-2">
            <AppLink href={folderHref(folderId)} className="link font-medium">
              {name}
            </AppLink>
            {before.cutAt !== null && after.cutAt === null && <Badge tone="ok">Loads whole again</Badge>}
          </p>
          <MeterChange before={before} after={after} />
        </div>
      ))}
    </Section>
  );
}
