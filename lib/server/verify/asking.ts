// One second opinion at a time. It goes on when its dialog closes, and its outcome waits until a page has shown it.
import { askClaude, DEFAULT_BUDGET_USD, noProgress, type Progress } from "@/lib/actions/verify/ask";
import { prepareRequest } from "@/lib/actions/verify/request";
import { describeTaken, whyDropped } from "@/lib/actions/verify/take-answers";
import { hashOf } from "@/lib/audit/review/agenda/decision";
import { decisionIdOf } from "@/lib/audit/verify/decisions";
import { isAgainst } from "@/lib/audit/verify/verdict";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { failure } from "@/lib/disk/verify/failure";
import { MOST_TURNS } from "@/lib/disk/verify/run-claude";
import { messageOf, UserError } from "@/lib/memory/errors";
import { filesOf } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import type { Dashboard } from "@/lib/server/dashboard";
import type { Question } from "./feature";

const LABEL = "Asking Claude";
const DEMO = "The demo does not run Claude Code.";

interface Asking {
  scope: string | null;
  progress: Progress;
  /** Null once it has ended. */
  cancelling: AbortController | null;
}

const stateOf = memoize((_: Dashboard): { asking?: Asking } => ({}));

async function requestFor({ workspace }: Dashboard, { target, all }: Question) {
  const files = "files" in target ? target.files : undefined;
  const isWanted = (folder: Folder) =>
    "scope" in target
      ? [folder.id, folder.projectId, ...folder.alsoUsedBy].includes(target.scope)
      : filesOf(folder).some(({ file }) => files?.includes(file));
  await evidenceOf(workspace).gather(isWanted);
  const folders = workspace.model.folders.filter(isWanted);
  const request = await prepareRequest(workspace, { folders, files, all });
  const scope = "scope" in target ? target.scope : folders.length === 1 ? (folders[0]?.id ?? null) : null;
  return { request, scope, shown: hashOf(...request.readable, ...request.files.toSorted()) };
}

export async function requestView(dashboard: Dashboard, question: Question) {
  const { request, shown } = await requestFor(dashboard, question);
  const { batches, ...rest } = request;
  const isMissing = batches.length > 0 && !request.claude;
  return {
    ...rest,
    /** Names what the user saw, for `verifyStart`. */
    shown,
    runs: batches.length,
    firstPrompt: batches[0]?.prompt ?? "",
    budgetUsd: DEFAULT_BUDGET_USD,
    turns: MOST_TURNS,
    obstacle: dashboard.about.demo ? DEMO : isMissing ? failure("not-installed").message : null,
  };
}

export async function start(dashboard: Dashboard, input: Question & { shown: string; budgetUsd: number }) {
  const { workspace, events, signals } = dashboard;
  if (dashboard.about.demo) throw new UserError("bad-request", DEMO);
  const { request, scope, shown } = await requestFor(dashboard, input);
  const state = stateOf(dashboard);
  if (state.asking?.cancelling) throw new UserError("busy", "Claude is still answering the last question.");
  if (shown !== input.shown)
    throw new UserError("conflict", "The notes have changed since they were listed. Nothing was sent.");

  const cancelling = new AbortController();
  const abort = () => cancelling.abort();
  const asking: Asking = { scope, cancelling, progress: noProgress(request) };
  state.asking = asking;
  signals.once("stop", abort);
  const onProgress = (progress: Progress) => {
    asking.progress = progress;
    events.progress(LABEL, progress.done, progress.total);
  };
  void askClaude(workspace, request, { budgetUsd: input.budgetUsd, signal: cancelling.signal, onProgress })
    .catch((error): Progress => ({ ...asking.progress, failure: { code: "failed", message: messageOf(error) } }))
    .then((outcome) => {
      asking.progress = outcome;
      asking.cancelling = null;
      signals.off("stop", abort);
      events.progress(LABEL, 1, 1);
      events.changed();
    });
}

export const cancel = (dashboard: Dashboard) => stateOf(dashboard).asking?.cancelling?.abort();

/** Forgets an outcome that has been shown. */
export function dismiss(dashboard: Dashboard): void {
  const state = stateOf(dashboard);
  if (!state.asking?.cancelling) state.asking = undefined;
}

export function progressView(dashboard: Dashboard) {
  const { asking } = stateOf(dashboard);
  if (!asking) return null;
  const { verdicts, dropped, ...progress } = asking.progress;
  const against = Object.entries(verdicts).filter(([, verdict]) => isAgainst(verdict));
  return {
    ...progress,
    scope: asking.scope,
    isRunning: asking.cancelling !== null,
    summary: describeTaken(asking.progress),
    verdicts: Object.entries(verdicts).map(([file, { verdict, reason }]) => ({ file, verdict, reason })),
    dropped: dropped.map((one) => ({ file: one.file, why: whyDropped(one) })),
    decisionIds: against.map(([file]) => decisionIdOf(file)),
  };
}
