import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { useAddress } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Button, ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { Age, formatNumber } from "@/components/ui/format";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Menu } from "@/components/ui/menu";
import { Section } from "@/components/ui/page";
import { Empty, Notice, Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import { scopeActions } from "./scope-actions";
import { TYPE_LABELS } from "./settings";
import { useStartReview } from "./use-start-review";
import { whatIsDue } from "./what-is-due";

type Status = CallOutput<"reviewStatus">;
const PROJECTS_AT_FIRST = 8;

/** The type that the review is narrowed to, if any. */
function useType() {
  const type = useAddress().get("type");
  return Object.keys(TYPE_LABELS).find((own): own is keyof typeof TYPE_LABELS => own === type);
}

export function Start() {
  const type = useType();
  const { data: status, error } = useCall("reviewStatus", { type }, { keep: true });
  const readOnly = useReadOnly();
  if (!status) return <Pending error={error} />;
  if (!status.scopes.length && !type)
    return <Empty title="Nothing to review">Claude has not written any memory yet.</Empty>;
  return (
    <>
      {readOnly && <Notice>This dashboard is read-only, so it shows what is due and cannot run a review.</Notice>}
      {status.unfinished > 0 && !readOnly && (
        <Notice action={<ButtonLink href="/review">Resume</ButtonLink>}>
          A review is under way, with {plural(status.unfinished, "card")} left. Starting another keeps your answers.
        </Notice>
      )}
      <Offer status={status} />
      <DueByProject status={status} />
      {status.lostFolders > 0 && (
        <p className="text-muted">
          “All projects” leaves out {plural(status.lostFolders, "folder")} that Claude no longer loads: see{" "}
          <AppLink href="/lost" className="link">
            Lost and found
          </AppLink>
          .
        </p>
      )}
      <p className="text-muted">
        Choose when each type falls due in{" "}
        <AppLink href="/settings" className="link">
          Settings
        </AppLink>
        .
      </p>
    </>
  );
}

function Offer({ status }: { status: Status }) {
  const address = useAddress();
  const type = useType();
  const start = useStartReview();
  const readOnly = useReadOnly();
  const wanted = address.get("scope") ?? "";
  const chosen = status.scopes.find(({ id, folderIds }) => id === wanted || folderIds.includes(wanted));
  const { due, total } = chosen ?? status;
  const scope = chosen?.id ?? null;
  const begin = () => start(scope, due ? "batch" : "early", type);
  useHotkeys(readOnly || !total ? [] : [{ key: "s", label: "Start the review", run: begin }]);

  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-surface p-4">
      <div className="min-w-48 flex-1">
        <h2 className="font-semibold text-lg">{whatIsDue(chosen ?? status)}</h2>
        <p className="text-muted">
          {status.lastAt ? (
            <>
              Last review <Age ms={status.lastAt} />.
            </>
          ) : (
            "No review yet."
          )}
        </p>
      </div>
      <div className="flex min-w-0 flex-wrap items-center gap-2">
        <Select
          aria-label="What to review"
          className="max-w-44"
          value={scope ?? ""}
          onChange={({ target }) => address.set({ scope: target.value, view: "start" }, { replace: true })}
        >
          <option value="">All projects</option>
          {status.scopes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
        <Select
          aria-label="Which type"
          value={type ?? ""}
          onChange={({ target }) => address.set({ type: target.value }, { replace: true })}
        >
          <option value="">All types</option>
          {Object.entries(TYPE_LABELS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        {!readOnly && due > status.batchSize && (
          <Button onClick={() => start(scope, "due", type)}>Review all {formatNumber(due)}</Button>
        )}
        {!readOnly && total > 0 && (
          <Button variant={due ? "primary" : "plain"} hotkey="S" onClick={begin}>
            Review {Math.min(due || total, status.batchSize)}
            {!due && " anyway"}
          </Button>
        )}
      </div>
    </div>
  );
}

function DueByProject({ status }: { status: Status }) {
  const type = useType();
  const start = useStartReview();
  const readOnly = useReadOnly();
  const [showsAll, setShowsAll] = useState(false);
  const scopes = status.scopes.filter(({ due, isLost }) => due && !isLost);
  if (!scopes.length) return null;
  return (
    <Section title="Due by project">
      <ul className="divide-y rounded-lg border">
        {scopes.slice(0, showsAll ? undefined : PROJECTS_AT_FIRST).map(({ id, name, due, total }) => (
          <li key={id} className="flex min-h-10 items-center gap-2 px-3">
            <bdi className="min-w-0 flex-1 truncate font-medium">{name}</bdi>
            <span className="me-2 text-muted tabular-nums">
              {formatNumber(due)} of {formatNumber(total)}
            </span>
            {!readOnly && (
              <>
                <Button aria-label={`Review ${name}`} onClick={() => start(id, "batch", type)}>
                  Review
                </Button>
                <Menu items={scopeActions(id, name, { announce: true })}>
                  <Button variant="quiet" icon={Ellipsis} aria-label={`Keep or snooze ${name}`} />
                </Menu>
              </>
            )}
          </li>
        ))}
      </ul>
      {!showsAll && scopes.length > PROJECTS_AT_FIRST && (
        <Button variant="quiet" className="self-start" onClick={() => setShowsAll(true)}>
          Show all {formatNumber(scopes.length)}
        </Button>
      )}
    </Section>
  );
}
