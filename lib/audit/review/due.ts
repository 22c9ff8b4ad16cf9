import type { Card } from "@/lib/memory/cards";
import { isNoteType, type NoteType } from "@/lib/memory/model";
import { DAY_MS, localMoment } from "@/lib/memory/text/dates";

/** `other` is for facts in an index and for notes of no known type. */
export type DueDays = Record<NoteType | "other", number>;
export const DEFAULT_DUE_DAYS: DueDays = { project: 30, reference: 90, feedback: 180, user: 180, other: 90 };

/** What earlier reviews said of a card. */
export interface Past {
  /** The mark on this very content. */
  mark?: { at: number; until?: number };
  /** When something else was kept in its place. */
  keptBeforeAt?: number;
}

export interface Standing {
  state: "snoozed" | "kept" | "changed" | "undated" | "unreviewed";
  /** Days since it was kept, or else written; for an undated fact, since its index was. */
  days: number;
  /** Days after which its type falls due. */
  limit: number;
  isDue: boolean;
}

export function standingOf(card: Card, { mark, keptBeforeAt }: Past, dueDays: DueDays, now: number): Standing {
  const type = card.note?.type ?? null;
  const limit = dueDays[isNoteType(type) ? type : "other"];
  const since = (time: number) => Math.max(0, Math.floor((now - localMoment(time)) / DAY_MS));
  const days = since(card.dateMs ?? card.file.committedMs ?? card.file.mtimeMs);

  if (mark?.until !== undefined) {
    return { state: now < mark.until ? "snoozed" : "unreviewed", days, limit, isDue: now >= mark.until };
  }
  if (mark) return { state: "kept", days: since(mark.at), limit, isDue: since(mark.at) >= limit };
  if (keptBeforeAt !== undefined) return { state: "changed", days, limit, isDue: true };
  if (card.dateMs === null) return { state: "undated", days, limit, isDue: true };
  return { state: "unreviewed", days, limit, isDue: days >= limit };
}
