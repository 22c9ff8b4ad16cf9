import { currentFindings } from "@/lib/actions/audit/findings";
import { reachedOnlyThrough } from "@/lib/actions/review/promotion";
import { assessor, BATCH_SIZE, dueCounts } from "@/lib/actions/review/queue";
import { lastToUndo, standingSteps } from "@/lib/actions/review/steps";
import { promptToCopy } from "@/lib/actions/verify/prompt-to-copy";
import { scopeName, scopeOf } from "@/lib/audit/review/agenda/decision";
import type { DueDays } from "@/lib/audit/review/due";
import type { Assessment } from "@/lib/audit/review/suspicion";
import { secretsOf, valuesOf } from "@/lib/audit/secrets/secrets";
import { subjectOf } from "@/lib/audit/verify/prompt";
import { type Change, sequenceOf } from "@/lib/changes/plan";
import { undoneIds } from "@/lib/changes/undo/undone";
import {
  lastReviewAt,
  type ReviewQueue,
  type ReviewStep,
  readReviewProgress,
  readReviewQueue,
  readReviewSettings,
  SITTING_MS,
} from "@/lib/disk/state/review-progress";
import { type Card, findCard, getCard, versionOf } from "@/lib/memory/cards";
import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { shorten } from "@/lib/memory/text/words";
import { findingView } from "@/lib/server/audit/views";
import type { Dashboard } from "@/lib/server/dashboard";

/** The page holds this many cards, so that the next one shows before the server has answered. */
const CARDS_AHEAD = 30;
const NOTE_CHARS = 20_000;

export function cardView(model: Model, card: Card) {
  const { id, kind, path, title, folder, note, lines, dateMs } = card;
  const scope = scopeOf(folder);
  return {
    id,
    kind,
    path,
    title,
    dateMs,
    scope,
    version: versionOf(card),
    folderId: folder.id,
    line: lines?.from,
    scopeName: scopeName(model, scope) ?? folder.name,
    agent: folder.agent?.name ?? null,
    type: note?.type ?? null,
    description: note?.description ?? null,
  };
}

async function questionView(model: Model, { card, reasons }: Assessment) {
  const lines = card.file.text.split("\n");
  const isCut = card.note !== null && card.body.length > NOTE_CHARS;
  return {
    ...cardView(model, card),
    body: isCut ? shorten(card.body, NOTE_CHARS) : card.body,
    isCut,
    secrets: valuesOf(await secretsOf(card.file)),
    lines: card.lines,
    reasons: await Promise.all(
      reasons.slice(0, 6).map(async ({ tone, text, finding }) => ({
        tone,
        text,
        // A doubt or a fault of some weight brings its own buttons, such as Compare or Redact.
        finding: finding && (finding.severity !== "info" || finding.other) ? await findingView(model, finding) : null,
        /** The doubted line. That of a secret is not repeated. */
        quote:
          finding?.line && finding.rule !== "secret" && finding.severity !== "info"
            ? shorten(lines[finding.line - 1]?.trim() ?? "", 300)
            : "",
      })),
    ),
    leadsTo: reachedOnlyThrough(card),
    prompt: await promptToCopy(model, {
      subjects: [
        subjectOf(
          card,
          reasons.flatMap(({ finding }) => finding ?? []),
        ),
      ],
      repository: findProject(model, card.folder.projectId)?.root,
    }),
  };
}

/** For each index that shrank or grew: where it stood before the review, and what this review's steps freed. */
export function budgetsOf(model: Model, steps: ReviewStep[]) {
  const all = steps.flatMap(({ budgets }) => budgets);
  return [...new Set(all.map(({ folderId }) => folderId))]
    .map((folderId) => {
      const own = all.filter((budget) => budget.folderId === folderId) as [(typeof all)[0], ...typeof all];
      const freed = (part: "lines" | "chars") =>
        own.reduce((sum, { before, after }) => sum + before[part] - after[part], 0);
      const name = findFolder(model, folderId)?.name ?? "A folder that is gone";
      const { before } = own[0];
      const { after } = own.at(-1) ?? own[0];
      return { folderId, name, before, after, lines: freed("lines"), chars: freed("chars") };
    })
    .filter(({ lines, chars }) => lines || chars);
}

/** What the user changed in the reviewed folders since the review began, by whatever button. Oldest first. */
function changesMade({ model, workspace }: Dashboard, { cardIds, since = Infinity }: ReviewQueue, steps: ReviewStep[]) {
  const changes = workspace.history.list();
  const undone = undoneIds(changes);
  const ofSteps = new Set(steps.map(({ changeId }) => changeId));
  const folders = [...new Set(cardIds.map((id) => id.split(/[/#]/)[0] ?? ""))].flatMap(
    (id) => findFolder(model, id) ?? [],
  );
  const isReviewed = ({ file }: { file: string }) => folders.some(({ path }) => isInside(path, file));
  const isOurs = (change: Change) =>
    change.by === "dashboard" && !change.undoes && sequenceOf(change) > since && change.files.some(isReviewed);
  return changes
    .filter((change) => !undone.has(change.id) && (ofSteps.has(change.id) || isOurs(change)))
    .map(({ id, summary }) => ({ changeId: id, summary }))
    .reverse();
}

/** The review under way; null when there is none. A card that left the disk meanwhile is simply not asked. */
function underWay(dashboard: Dashboard) {
  const { model, workspace } = dashboard;
  const progress = readReviewProgress(workspace.state);
  const queue = readReviewQueue(workspace.state, progress);
  if (!queue) return null;
  const steps = standingSteps(dashboard.workspace, progress.steps);
  const answers = new Map(
    steps.flatMap(({ cardIds, action }) => (action === "redact" ? [] : cardIds.map((id) => [id, action] as const))),
  );
  const left = queue.cardIds.flatMap((id) => (answers.has(id) ? [] : (findCard(model, id) ?? [])));
  const actions = queue.cardIds.flatMap((id) => answers.get(id) ?? []);
  const isEnded = progress.phase === "ended";
  const isOld = Date.now() - (progress.steps.at(-1)?.at ?? 0) > SITTING_MS;
  return (isEnded || !left.length) && isOld ? null : { queue, steps, left, actions, isEnded };
}

/** One card of a decision. */
export async function questionFor({ workspace }: Dashboard, id: string) {
  const findings = await currentFindings(workspace);
  return questionView(workspace.model, assessor(workspace, findings)(getCard(workspace.model, { id })));
}

export async function reviewView(dashboard: Dashboard) {
  const { state } = dashboard.workspace;
  if (readReviewProgress(state).phase === "closed") return null;
  const findings = await currentFindings(dashboard.workspace);
  const review = underWay(dashboard);
  if (!review) return null;
  const { model } = dashboard;
  const { queue, steps, left, actions, isEnded } = review;
  const judge = assessor(dashboard.workspace, findings);
  return {
    id: queue.id,
    scope: queue.scope,
    isEnded,
    actions,
    left: left.length,
    scopeName: queue.scope && (scopeName(model, queue.scope) ?? null),
    cards: await Promise.all(left.slice(0, CARDS_AHEAD).map((card) => questionView(model, judge(card)))),
    lastStep: lastToUndo(steps)?.summary ?? null,
    changes: changesMade(dashboard, queue, steps),
    budgets: budgetsOf(model, steps),
    refreshModified: readReviewSettings(state).refreshModified,
  };
}

export async function statusView(dashboard: Dashboard, type?: keyof DueDays | null) {
  const counts = await dueCounts(dashboard.workspace, type);
  const { state } = dashboard.workspace;
  const review = underWay(dashboard);
  return {
    ...counts,
    batchSize: BATCH_SIZE,
    lastAt: lastReviewAt(readReviewProgress(state)),
    unfinished: review && !review.isEnded ? review.left.length : 0,
  };
}
