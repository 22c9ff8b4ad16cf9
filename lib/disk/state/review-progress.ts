import { DEFAULT_DUE_DAYS, type DueDays } from "@/lib/audit/review/due";
import type { IndexLoad } from "@/lib/memory/client/load";
import { MOST_DUE_DAYS } from "@/lib/memory/limits";
import type { ReviewMark } from "./review-marks";
import type { State, StateFile } from "./state";

// These files hold ids, paths and numbers, never a note's text: a secret that is redacted must not live on here.

export interface ReviewSettings {
  dueDays: DueDays;
  /** Whether Keep also dates the note today. */
  refreshModified: boolean;
}

export interface ReviewQueue {
  id: string;
  /** A project's or a folder's id; null for all. */
  scope: string | null;
  cardIds: string[];
  /** Where history stood when it began: see `sequenceOf`. Absent in a review that an earlier release began. */
  since?: number;
}

type Size = Pick<IndexLoad, "lines" | "chars" | "loadedLines" | "cutAt">;

export interface ReviewStep {
  action: "keep" | "archive" | "delete" | "edit" | "promote" | "later" | "snooze" | "redact";
  at: number;
  cardIds: string[];
  summary: string;
  /** Set when it answers a decision of the agenda. */
  decisionId?: string;
  changeId: string | null;
  /** The saves of the same edit that came before that change, newest first. */
  earlierIds?: string[];
  /** What undo puts back. */
  previousMarks: Record<string, ReviewMark | null>;
  budgets: { folderId: string; before: Size; after: Size }[];
}

export interface ReviewProgress {
  queueId: string;
  steps: ReviewStep[];
  /** `ended` shows the summary with cards left; `closed` is over. */
  phase: "open" | "ended" | "closed";
  /** When the review before this one took place. */
  previousAt: number | null;
}

/** Whoever comes back after this long wants a new review, not the end of the last one. */
export const SITTING_MS = 12 * 3_600_000;

const SETTINGS: StateFile<Partial<ReviewSettings>> = { name: "review/settings.json", empty: {} };
// The queue can be long and never changes, so it is not rewritten with every step.
const QUEUE: StateFile<Partial<ReviewQueue>> = { name: "review/queue.json", empty: {} };
const PROGRESS: StateFile<Partial<ReviewProgress>> = { name: "review/progress.json", empty: {} };

export function readReviewSettings(state: State): ReviewSettings {
  const stored = state.read(SETTINGS);
  const dueDays = { ...DEFAULT_DUE_DAYS };
  for (const type of Object.keys(dueDays) as (keyof DueDays)[]) {
    const days = stored.dueDays?.[type];
    if (typeof days === "number" && days >= 1 && days <= MOST_DUE_DAYS) dueDays[type] = days;
  }
  return { dueDays, refreshModified: stored.refreshModified === true };
}

export const writeReviewSettings = (state: State, settings: ReviewSettings) => state.write(SETTINGS, settings);

const isStep = (step: ReviewStep | null) => Array.isArray(step?.cardIds) && Array.isArray(step.budgets);

export function readReviewProgress(state: State): ReviewProgress {
  const { queueId = "", steps, phase = "closed", previousAt = null } = state.read(PROGRESS);
  return { queueId, steps: Array.isArray(steps) ? steps.filter(isStep) : [], phase, previousAt };
}

export const updateReviewProgress = (state: State, change: (progress: ReviewProgress) => Partial<ReviewProgress>) => {
  const progress = readReviewProgress(state);
  state.write(PROGRESS, { ...progress, ...change(progress) });
};

export const lastReviewAt = ({ steps, previousAt }: ReviewProgress) =>
  steps.findLast(({ action }) => action !== "later" && action !== "snooze")?.at ?? previousAt;

/** The queue of the review under way, if there is one. */
export function readReviewQueue(state: State, { queueId, phase }: ReviewProgress): ReviewQueue | null {
  if (phase === "closed") return null;
  const { id, scope = null, cardIds, since } = state.read(QUEUE);
  return id === queueId && Array.isArray(cardIds) ? { id, scope, cardIds: cardIds.map(String), since } : null;
}

export function beginReview(state: State, queue: ReviewQueue): void {
  state.write(QUEUE, queue);
  updateReviewProgress(state, (last) => ({
    queueId: queue.id,
    steps: [],
    phase: "open",
    previousAt: lastReviewAt(last),
  }));
}
