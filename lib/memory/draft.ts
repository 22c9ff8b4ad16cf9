import type { EntryWords } from "./index/entry-words";

/** What an editor is open on. */
export type EditTarget =
  | { kind: "note"; folderId: string; path: string }
  | { kind: "index"; folderId: string }
  | { kind: "new"; folderId: string; type: string }
  | { kind: "instruction"; file: string };

/** A fact in an index, as a review edits it. */
export interface FactTarget {
  kind: "fact";
  folderId: string;
  cardId: string;
}

export type DraftTarget = EditTarget | FactTarget;

/** Everything one editor changes: a file's text and, for a note, its entry (both words empty when it has none). */
export interface Content extends EntryWords {
  text: string;
}

/** Unsaved work, with what it started from, so that it can be merged however much later. */
export interface Draft {
  /** A null version means that the file did not exist. */
  base: Content & { version: string | null };
  mine: Content;
  savedAt: number;
}

export function draftKey(target: DraftTarget): string {
  if (target.kind === "fact") return `fact:${target.cardId}`;
  if (target.kind === "instruction") return `instruction:${target.file}`;
  if (target.kind === "index") return `index:${target.folderId}`;
  return `${target.kind}:${target.folderId}/${target.kind === "new" ? target.type : target.path}`;
}
