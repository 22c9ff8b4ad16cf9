import { planUndo } from "@/lib/actions/activity/undo";
import { withGitWarning } from "@/lib/actions/archive";
import { currentFindings } from "@/lib/actions/audit/findings";
import type { Proposal } from "@/lib/actions/proposal";
import type { Finding } from "@/lib/audit/finding";
import { scopeName } from "@/lib/audit/review/agenda/decision";
import { findingsOn } from "@/lib/audit/review/suspicion";
import { archiveLines } from "@/lib/changes/archive/archive-lines";
import { archiveNotes } from "@/lib/changes/archive/archive-notes";
import { type Change, isKnown, type Plan } from "@/lib/changes/plan";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { describeCard, refreshNote, removeCards, rewriteFact } from "@/lib/changes/review/cards";
import { undoneIds } from "@/lib/changes/undo/undone";
import { keptKeyOf } from "@/lib/disk/state/dismissals";
import { type ReviewMark, setReviewMarks } from "@/lib/disk/state/review-marks";
import {
  type ReviewStep,
  readReviewProgress,
  readReviewSettings,
  SITTING_MS,
  updateReviewProgress,
} from "@/lib/disk/state/review-progress";
import type { Workspace } from "@/lib/disk/workspace";
import { type Card, type CardRef, cardsOf, getCard, placeKeyOf } from "@/lib/memory/cards";
import { loadIndex } from "@/lib/memory/client/load";
import { memoryText } from "@/lib/memory/client/what-loads";
import { UserError } from "@/lib/memory/errors";
import { budgetOf } from "@/lib/memory/index/budget";
import { findFolder } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { DAY_MS } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { type Promotion, planPromotion } from "./promotion";
import { assessScope } from "./queue";

// Each answer is a plan, often an empty one, and a step in the review's log that undo can take back.

type Marks = Record<string, ReviewMark>;

/** Keep holds everywhere: it also answers the findings on what was kept. */
export function keptMarks(model: Model, cards: Card[], findings: Finding[] = []): Marks {
  const mark = { at: Date.now() };
  const keys = [
    ...cards.flatMap((card) => [card.key, placeKeyOf(card)]),
    ...findings.map((finding) => keptKeyOf(model, finding)),
  ];
  return Object.fromEntries(keys.map((key) => [key, mark]));
}

/** As `keptMarks`, with the errors and warnings that the cards show. */
async function marksOfKeeping(workspace: Workspace, cards: Card[]): Promise<Marks> {
  const findings = await currentFindings(workspace);
  const answered = cards.flatMap((card) => findingsOn(card, findings)).filter(({ severity }) => severity !== "info");
  return keptMarks(workspace.model, cards, answered);
}

const sizeOf = (folder: Folder) => budgetOf(folder.index?.load ?? loadIndex(memoryText(folder), { agent: true }));
const nothing = (workspace: Workspace, summary: string) => workspace.plan(() => summary);

interface Answer {
  action: ReviewStep["action"];
  cards: Card[];
  /** Asked for once the plan is applied. */
  marks?(): Marks;
  earlierIds?: string[];
  /** Those whose index it may change, beyond the cards' own. */
  folders?: Folder[];
  decisionId?: string;
}

export function record(
  workspace: Workspace,
  { action, cards, marks, earlierIds, folders = [], decisionId }: Answer,
  summary: string,
  change: Change | null,
) {
  const { state } = workspace;
  const budgets = [...new Set(change ? [...folders, ...cards.map(({ folder }) => folder)] : [])].map((folder) => ({
    folderId: folder.id,
    before: sizeOf(folder),
    after: sizeOf(findFolder(workspace.model, folder.id) ?? folder),
  }));
  const step: ReviewStep = {
    action,
    at: Date.now(),
    summary,
    budgets,
    cardIds: cards.map(({ id }) => id),
    changeId: change?.id ?? null,
    earlierIds,
    decisionId,
    previousMarks: setReviewMarks(state, marks?.() ?? {}),
  };
  // A review by age resumes at any time and needs its steps. Those of an earlier sitting of the agenda are done with.
  const isNeeded = (earlier: ReviewStep) => !earlier.decisionId || step.at - earlier.at < SITTING_MS;
  updateReviewProgress(state, ({ steps }) => ({ steps: [...steps.filter(isNeeded), step] }));
}

/** What was purged cannot come back, so this step is listed and never undone. */
export const recordRedaction = (workspace: Workspace, summary: string) =>
  record(workspace, { action: "redact", cards: [] }, summary, null);

export const lastToUndo = (steps: ReviewStep[]) => steps.findLast(({ action }) => action !== "redact");

const answer = (workspace: Workspace, plan: Plan, given: Answer): Proposal => ({
  plan,
  confirm: plan.withChildren !== undefined,
  afterApply(change) {
    // A fact that stays for the sake of the lines under it was not deleted.
    if (change || given.action !== "delete") record(workspace, given, plan.summary, change);
  },
});

function archiveCard(plan: PlanBuilder, { folder, file, path, lines }: Card): void {
  plan.expect(file.file, file.version);
  if (lines) archiveLines(plan, folder, [{ line: lines.from, endLine: lines.to }]);
  else archiveNotes(plan, folder, [path]);
}

export async function decide(
  workspace: Workspace,
  action: "keep" | "archive" | "delete" | "later",
  ref: CardRef,
): Promise<Proposal> {
  const { model } = workspace;
  const card = getCard(model, action === "later" ? { id: ref.id } : ref);
  const marks = action === "keep" ? await marksOfKeeping(workspace, [card]) : {};
  const plan = workspace.plan((builder) => {
    if (action === "archive") archiveCard(builder, card);
    if (action === "delete") removeCards(builder, [card]);
    if (action === "keep" && card.note && readReviewSettings(workspace.state).refreshModified) {
      refreshNote(builder, card.note);
    }
    return `${{ keep: "Keep", archive: "Archive", delete: "Delete", later: "Put off" }[action]} ${describeCard(card)}`;
  });
  const proposal = answer(workspace, withGitWarning(model, plan), { action, cards: [card], marks: () => marks });
  return action === "archive" && proposal.plan.notices.length ? { ...proposal, confirm: true } : proposal;
}

export function editFact(workspace: Workspace, ref: CardRef, text: string): Proposal {
  const card = getCard(workspace.model, ref);
  if (card.note) throw new UserError("bad-request", `${card.path} is a note, not a part of an index.`);
  const known = new Set(cardsOf(card.folder).map(({ key }) => key));
  const marks = () => {
    const now = cardsOf(findFolder(workspace.model, card.folder.id) ?? card.folder);
    return keptMarks(
      workspace.model,
      now.filter(({ key }) => key === card.key || !known.has(key)),
    );
  };
  const plan = workspace.plan((builder) => rewriteFact(builder, card, text));
  return answer(workspace, plan, { action: "edit", cards: [card], marks });
}

/** Our own unbroken run of changes that took a file from one version to another, newest first. */
function savesBetween(changes: Change[], realFile: string, from: string | undefined, to: string): Change[] {
  const saves: Change[] = [];
  let version: string | null = to;
  for (const change of changes) {
    const { before = null, after = null } = change.files.find(({ file }) => file === realFile) ?? {};
    if (!isKnown(after)) continue;
    if (version === from || change.by !== "dashboard" || after.version !== version) break;
    saves.push(change);
    version = isKnown(before) ? before.version : null;
  }
  return saves;
}

/** If the editor saved the note that was `opened`, counts it as reviewed and makes those saves the step to undo. */
export function noteEdited(workspace: Workspace, opened: CardRef): boolean {
  const card = getCard(workspace.model, { id: opened.id });
  const { realFile, version } = card.file;
  const [last, ...earlier] = savesBetween(workspace.history.list(), realFile, opened.version, version);
  if (!last) return false;
  const marks = () => keptMarks(workspace.model, [card]);
  const earlierIds = earlier.map(({ id }) => id);
  record(workspace, { action: "edit", cards: [card], marks, earlierIds }, `Edit ${card.path}`, last);
  return true;
}

/** Hides a group of look-alikes until one of them changes, or shows it again. */
export function leaveApart(workspace: Workspace, groupKey: string, apart: boolean): void {
  setReviewMarks(workspace.state, { [groupKey]: apart ? { at: Date.now() } : null });
}

export async function promoteCards(workspace: Workspace, input: Promotion, inReview: boolean): Promise<Proposal> {
  const { plan, cards } = await planPromotion(workspace, input);
  if (!inReview) return { plan, confirm: true };
  return {
    ...answer(workspace, plan, { action: "promote", cards, marks: () => keptMarks(workspace.model, cards) }),
    confirm: true,
  };
}

/** Keeps all that is due in a project, or with `days` snoozes it. No file is touched. */
export async function settleScope(workspace: Workspace, scope: string, days?: number) {
  const cards = (await assessScope(workspace, scope)).filter(({ isDue }) => isDue).map(({ card }) => card);
  const what = `${plural(cards.length, "card")} in ${scopeName(workspace.model, scope)}`;
  const summary = days ? `Snooze ${what} for ${plural(days, "day")}` : `Keep ${what}`;
  const snooze = { at: Date.now(), until: Date.now() + (days ?? 0) * DAY_MS };
  const kept = days ? {} : await marksOfKeeping(workspace, cards);
  const marks = () => (days ? Object.fromEntries(cards.map(({ key }) => [key, snooze])) : kept);
  record(workspace, { action: days ? "snooze" : "keep", cards, marks }, summary, null);
  return { summary };
}

/** The steps that stand. One whose change was undone elsewhere does not, so its card comes back. */
export function standingSteps(workspace: Workspace, steps: ReviewStep[]): ReviewStep[] {
  if (!steps.some(({ changeId }) => changeId)) return steps;
  const undone = undoneIds(workspace.history.list());
  return steps.filter(({ changeId }) => !undone.has(changeId ?? ""));
}

export function undoStep(workspace: Workspace): Proposal {
  const { state } = workspace;
  const { steps } = readReviewProgress(state);
  const step = lastToUndo(standingSteps(workspace, steps));
  if (!step) throw new UserError("not-found", "There is no step to undo.");
  const position = steps.indexOf(step);
  return {
    plan: step.changeId
      ? planUndo(workspace, step.changeId, step.earlierIds)
      : nothing(workspace, `Undo: ${step.summary}`),
    confirm: false,
    afterApply() {
      setReviewMarks(state, step.previousMarks ?? {});
      updateReviewProgress(state, (now) => ({
        steps: now.steps.toSpliced(position, 1),
        phase: now.phase === "ended" ? "open" : now.phase,
      }));
    },
  };
}
