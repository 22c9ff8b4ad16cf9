import { bodyOf } from "@/lib/memory/note/frontmatter";
import { fold } from "@/lib/memory/text/fold";
import { plainText, shorten } from "@/lib/memory/text/words";
import { passagesOf } from "./passages";
import { type Strength, strengthOf, type Term, termsIn, wordsMatched, wordsMissing } from "./question";

export type Verdict =
  | "loads"
  | "hook-silent"
  | "past-cut"
  | "commented-out"
  | "unlinked"
  | "archived"
  | "memory-off"
  | "silenced"
  | "unapproved"
  | "on-request"
  | "other-project"
  | "agent"
  | "stranded"
  | "deleted";

/** One place that says what the user asked about. */
export interface Match {
  verdict: Verdict;
  /** A fact is written straight in an index. */
  source: "note" | "fact" | "instruction";
  title: string;
  file: string;
  /** With `path`, null for an instruction file. */
  folderId: string | null;
  path: string | null;
  /** The passage that says it, as plain text. */
  excerpt: string;
  /** As much of it as fits in a hook, with the words that were asked about. */
  mention: string;
  /** The same passage as written and uncut, for saving elsewhere. A fact is given whole. */
  written: string;
  /** For a note with a why or a how to apply: how its rule opens, whichever part matched. */
  rule?: string;
  /** The excerpt's words that matched. */
  marks: string[];
  score: number;
  strength: Strength;
  /** Of a fact or instruction: its heading has all the words, or they stand close, or so far apart that it may be chance. */
  closeness?: "heading" | "close" | "apart";
  /** It has the words and says the opposite, which makes it only near. */
  isOpposite?: boolean;
  /** The words of the question that it lacks. */
  missing: string[];
  /** It is the `claudeMd` text of a managed settings file, which has no page. */
  isSetting?: boolean;
  /** Of the fact or instruction; for a note, of its entry. */
  line?: number;
  /** The note's entry, and its words after the link. */
  entry?: { text: string; hook: string; saysSome: boolean };
  /** The path of the note through which alone this one can be reached. */
  via?: string;
  /** That note is itself past the cut. */
  isViaLost?: boolean;
  /** `whole` is false when the file is still there and only these words went. */
  deletion?: { changeId: string; at: string; by: string; whole: boolean; onlyInTranscript: boolean };
}

export type Weight = Pick<Match, "strength" | "missing"> & { found: Term[] };

const EXCERPT = 240;
const HOOK = 150;

/** How well a text answers the question; null if not at all. `more` is further text, already folded. */
export function weigh(text: string, terms: Term[], more = ""): Weight | null {
  const found = [...new Set([...termsIn(fold(text), terms), ...termsIn(more, terms)])];
  const strength = strengthOf(found, terms);
  return strength && { found, strength, missing: wordsMissing(found, terms) };
}

function bestPassageOf(text: string, terms: Term[]) {
  const weighed = passagesOf(text).map((passage) => ({ text: passage, count: termsIn(fold(passage), terms).length }));
  return weighed.reduce((best, next) => (next.count > best.count ? next : best), { text: "", count: -1 });
}

/** What a match shows and is ranked by. */
export const shownOf = (text: string, { found, ...weight }: Weight, fallback = "") => ({
  ...weight,
  ...excerptOf(text, found, fallback),
});

/** The passage if it is short. Else its clauses that hold the words, whole, since half a clause may say the opposite. */
function mentionOf(passage: string, found: Term[]): string {
  if (passage.length <= HOOK) return passage;
  const unsaid = new Set(found);
  const clauses = passage.split(/(?<=[.;!?]) | [—–] /).filter((clause) => {
    const said = termsIn(fold(clause), [...unsaid]);
    for (const term of said) unsaid.delete(term);
    return said.length > 0;
  });
  return clauses.join(" … ") || shorten(passage, HOOK);
}

/** The passage to show for a text that matched. Words in one passage count for more than words spread over a long note. */
export function excerptOf(text: string, found: Term[], fallback = "") {
  const best = bestPassageOf(bodyOf(text), found);
  const excerpt = shorten(plainText(best.count > 0 || !fallback ? best.text : fallback), EXCERPT);
  const score = found.length + termsIn(fold(excerpt), found).length / 2;
  const mention = mentionOf(plainText(best.count > 0 || !fallback ? best.text : fallback), found);
  return { excerpt, mention, written: best.text, marks: wordsMatched(excerpt, found), score };
}
