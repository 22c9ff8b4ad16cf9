import type { Finding } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import { isArchived } from "@/lib/memory/archive";
import { type Card, cardAt, cardsOf } from "@/lib/memory/cards";
import { filesOf } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type TextFile } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import type { Answer } from "./prompt";

/** A line that was found in its file, as it stood there. */
export interface Quote {
  /** Absolute. */
  file: string;
  line: number;
  text: string;
}

/** An answer that has been checked. */
export interface Verdict {
  verdict: Answer["verdict"];
  reason: string;
  quotes: Quote[];
  /** The whole file, as it should read. */
  text?: string;
  /** Of the file that was judged. */
  version: string;
  /** Of a note: its card's key, which a new date stamp leaves alone. */
  key?: string;
  at: number;
  repository: string | null;
  /** Where that repository stood. */
  commit: string | null;
}

/** By the absolute path of the file that was judged. */
export type Verdicts = Record<string, Verdict>;

/** What a verdict is about: a note, or an index for the sake of the facts in it. */
export interface Judged {
  folder: Folder;
  path: string;
  source: TextFile;
  /** Null for an index. */
  card: Card | null;
}

export function judgedIn(folder: Folder): Judged[] {
  const { index } = folder;
  const notes = folder.notes
    .filter((note) => !note.problem && isMarkdownPath(note.path) && !isArchived(folder, note))
    .map((note) => ({ folder, path: note.path, source: note, card: cardAt(folder, note.path) ?? null }));
  return index && !index.problem ? [...notes, { folder, path: INDEX_NAME, source: index, card: null }] : notes;
}

/** The note's own card, or those of the facts in an index. */
export const cardsUnder = ({ folder, card }: Judged) => (card ? [card] : cardsOf(folder).filter(({ lines }) => lines));

/** Keep may date a note anew, which does not make it any less true. */
export const isCurrent = ({ verdict, version, key }: Verdict, { source, card }: Judged) =>
  version === source.version || (verdict === "holds" && !!key && key === card?.key);

/** The verdicts on these folders' files as they are now. */
export function currentVerdicts(folders: Folder[], verdicts: Verdicts): (Judged & { verdict: Verdict })[] {
  return folders
    .filter((folder) => filesOf(folder).some(({ file }) => file in verdicts))
    .flatMap(judgedIn)
    .flatMap((judged) => {
      const verdict = verdicts[judged.source.file];
      return verdict && isCurrent(verdict, judged) ? { ...judged, verdict } : [];
    });
}

/** Whether a finding questions what a note says, which a verdict can settle, and not its form. */
export const isDoubt = (finding: Finding) => ruleOf(finding)?.inReview === "doubt" && finding.rule !== "secret";

export const isAgainst = ({ verdict }: Verdict) => verdict === "outdated" || verdict === "contradicts";
