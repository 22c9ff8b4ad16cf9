import { isNoteType, NOTE_TYPES } from "./model";

/** What lists, search and the timeline sort things into: the four types, any other note, and text outside notes. */
export const GROUPS = [...NOTE_TYPES, "other", "index"] as const;
export type Group = (typeof GROUPS)[number];

export const groupOf = ({ kind, type }: { kind: string; type: string | null }): Group =>
  kind === "instructions" ? "other" : kind !== "note" ? "index" : isNoteType(type) ? type : "other";
