import { planUndo } from "@/lib/actions/undo";
import { describeCard, refreshNote, removeCards, rewriteFact } from "@/lib/changes/cards";
import { type Change, isKnown, type Plan } from "@/lib/changes/plan";
import { undoneIds } from "@/lib/changes/undo/undone";
import { type ReviewMark, setReviewMarks } from "@/lib/disk/state/review-marks";
import {
  type ReviewStep,
  readReviewProgress,
  readReviewSettings,
  updateReviewProgress,
} from "@/lib/disk/state/review-progress";
import { type Card, type CardRef, cardsOf, getCard, placeKeyOf } from "@/lib/memory/cards";
import { loadIndex } from "@/lib/memory/client/load";
import { memoryText } from "@/lib/memory/client/what-loads";
import { DAY_MS } from "@/lib/memory/dates";
import { UserError } from "@/lib/memory/errors";
import { findFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { plural } from "@/lib/memory/words";
import { budgetOf } from "@/lib/server/browse/views";
import type { Dashboard } from "@/lib/server/dashboard";
import type { Proposal } from "@/lib/server/define";
import { type Promotion, planPromotion } from "./promotion";
import { assessScope, scopeName } from "./queue";

// Each answer is a plan, often an empty one, and a step in the review's log that undo can take back.

type Marks = Record<string, ReviewMark>;

function keptMarks(cards: Card[]): Marks {
  const mark = { at: Date.now() };
  return Object.fromEntries(cards.flatMap((card) => [card.key, placeKeyOf(card)].map((key) => [key, mark])));
}

const sizeOf = (folder: Folder) => budgetOf(folder.index?.load ?? loadIndex(memoryText(folder), { agent: true }));
const nothing = ({ workspace }: Dashboard, summary: string) => workspace.plan(() => summary);

interface Answer {
  action: ReviewStep["action"];
  cards: Card[];
  /** Asked for once the plan is applied. */
  marks?(): Marks;
  earlierIds?: string[];
}

function record(
  dashboard: Dashboard,
  { action, cards, marks, earlierIds }: Answer,
  summary: string,
  change: Change | null,
) {
  const { state } = dashboard.workspace;
  const budgets = [...new Set(change ? cards.map(({ folder }) => folder) : [])].map((folder) => ({
    folderId: folder.id,
    before: sizeOf(folder),
    after: sizeOf(findFolder(dashboard.model, folder.id) ?? folder),
  }));
  const step: ReviewStep = {
    action,
    at: Date.now(),
    summary,
    budgets,
    cardIds: cards.map(({ id }) => id),
    changeId: change?.id ?? null,
    earlierIds,
    previousMarks: setReviewMarks(state, marks?.() ?? {}),
  };
  updateReviewProgress(state, ({ steps }) => ({ steps: [...steps, step] }));
}

const answer = (dashboard: Dashboard, plan: Plan, given: Answer): Proposal => ({
  plan,
  confirm: plan.withChildren !== undefined,
  afterApply(change) {
    // A fact that stays for the sake of the lines under it was not deleted.
    if (change || given.action !== "delete") record(dashboard, given, plan.summary, change);
  },
});

export function decide(dashboard: Dashboard, action: "keep" | "delete" | "later", ref: CardRef): Proposal {
  const { workspace, model } = dashboard;
  const card = getCard(model, action === "later" ? { id: ref.id } : ref);
  const plan = workspace.plan((builder) => {
    if (action === "delete") removeCards(builder, [card]);
    if (action === "keep" && card.note && readReviewSettings(workspace.state).refreshModified) {
      refreshNote(builder, card.note);
    }
    return `${{ keep: "Keep", delete: "Delete", later: "Put off" }[action]} ${describeCard(card)}`;
  });
  return answer(dashboard, plan, { action, cards: [card], marks: () => (action === "keep" ? keptMarks([card]) : {}) });
}

export function editFact(dashboard: Dashboard, ref: CardRef, text: string): Proposal {
  const card = getCard(dashboard.model, ref);
  if (card.note) throw new UserError("bad-request", `${card.path} is a note, not a part of an index.`);
  const known = new Set(cardsOf(card.folder).map(({ key }) => key));
  const marks = () => {
    const now = cardsOf(findFolder(dashboard.model, card.folder.id) ?? card.folder);
    return keptMarks(now.filter(({ key }) => key === card.key || !known.has(key)));
  };
  const plan = dashboard.workspace.plan((builder) => rewriteFact(builder, card, text));
  return answer(dashboard, plan, { action: "edit", cards: [card], marks });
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
export function noteEdited(dashboard: Dashboard, opened: CardRef): boolean {
  const card = getCard(dashboard.model, { id: opened.id });
  const { realFile, version } = card.file;
  const [last, ...earlier] = savesBetween(dashboard.workspace.history.list(), realFile, opened.version, version);
  if (!last) return false;
  const [marks, earlierIds] = [() => keptMarks([card]), earlier.map(({ id }) => id)];
  record(dashboard, { action: "edit", cards: [card], marks, earlierIds }, `Edit ${card.path}`, last);
  return true;
}

/** Hides a group of look-alikes until one of them changes, or shows it again. */
export function leaveApart({ workspace }: Dashboard, groupKey: string, apart: boolean): void {
  setReviewMarks(workspace.state, { [groupKey]: apart ? { at: Date.now() } : null });
}

export async function promoteCards(dashboard: Dashboard, input: Promotion, inReview: boolean): Promise<Proposal> {
  const { plan, cards } = await planPromotion(dashboard, input);
  if (!inReview) return { plan, confirm: true };
  return { ...answer(dashboard, plan, { action: "promote", cards, marks: () => keptMarks(cards) }), confirm: true };
}

/** Keeps all that is due in a project, or with `days` snoozes it. No file is touched. */
export async function settleScope(dashboard: Dashboard, scope: string, days?: number) {
  const cards = (await assessScope(dashboard, scope)).filter(({ isDue }) => isDue).map(({ card }) => card);
  const what = `${plural(cards.length, "card")} in ${scopeName(dashboard.model, scope)}`;
  const summary = days ? `Snooze ${what} for ${plural(days, "day")}` : `Keep ${what}`;
  const snooze = { at: Date.now(), until: Date.now() + (days ?? 0) * DAY_MS };
  const marks = () => (days ? Object.fromEntries(cards.map(({ key }) => [key, snooze])) : keptMarks(cards));
  record(dashboard, { action: days ? "snooze" : "keep", cards, marks }, summary, null);
  return { summary };
}

/** The steps that stand. One whose change was undone elsewhere does not, so its card comes back. */
export function standingSteps({ workspace }: Dashboard, steps: ReviewStep[]): ReviewStep[] {
  if (!steps.some(({ changeId }) => changeId)) return steps;
  const undone = undoneIds(workspace.history.list());
  return steps.filter(({ changeId }) => !undone.has(changeId ?? ""));
}

export function undoStep(dashboard: Dashboard): Proposal {
  const { state } = dashboard.workspace;
  const { steps } = readReviewProgress(state);
  const step = standingSteps(dashboard, steps).at(-1);
  if (!step) throw new UserError("not-found", "There is no step to undo.");
  const position = steps.indexOf(step);
  return {
    plan: step.changeId
      ? planUndo(dashboard.workspace, step.changeId, step.earlierIds)
      : nothing(dashboard, `Undo: ${step.summary}`),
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
