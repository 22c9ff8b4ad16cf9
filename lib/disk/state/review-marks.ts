import type { State, StateFile } from "./state";

/** When the user last said of some content that it is still true, and until when they put it off. */
export interface ReviewMark {
  at: number;
  /** Set on a snooze: due again at this time, whatever its type. */
  until?: number;
}

/** By a hash of the content, never by path, so that a mark follows a move or a restore and lapses with an edit. */
export type ReviewMarks = Record<string, ReviewMark>;

const MARKS: StateFile<ReviewMarks> = { name: "review/marks.json", empty: {} };

const isTime = (value: unknown): value is number => typeof value === "number" && Math.abs(value) < 8e15;

/** The well-formed marks in anything. */
function marksIn(data: unknown): ReviewMarks {
  const marks: ReviewMarks = {};
  for (const [key, mark] of Object.entries<Partial<ReviewMark> | null>(Object(data))) {
    if (!/^[\da-f]{16,64}$/.test(key) || !isTime(mark?.at)) continue;
    marks[key] = isTime(mark.until) ? { at: mark.at, until: mark.until } : { at: mark.at };
  }
  return marks;
}

/** Plain JSON, fit for a backup. */
export const readReviewMarks = (state: State): ReviewMarks => marksIn(state.read(MARKS));

/** Sets marks, or with null removes them. Returns what undoes that. */
export function setReviewMarks(state: State, changes: Record<string, ReviewMark | null>) {
  const marks = readReviewMarks(state);
  const previous: typeof changes = {};
  for (const [key, mark] of Object.entries(changes)) {
    previous[key] = marks[key] ?? null;
    if (mark) marks[key] = mark;
    else delete marks[key];
  }
  if (Object.keys(changes).length) state.write(MARKS, marks);
  return previous;
}

/** Adds marks from a backup; the later of two wins, and anything malformed is skipped. Returns how many were taken. */
export function mergeReviewMarks(state: State, incoming: unknown): number {
  const marks = readReviewMarks(state);
  const newer = Object.entries(marksIn(incoming)).filter(([key, { at }]) => at > (marks[key]?.at ?? 0));
  setReviewMarks(state, Object.fromEntries(newer));
  return newer.length;
}
