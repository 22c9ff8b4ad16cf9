import { maskCode } from "@/lib/memory/markdown/code-mask";
import { lineAt } from "@/lib/memory/text/text";

export interface Phrase {
  match: RegExpExecArray;
  line: number;
  /** The line that it stands on; of a long line, the part near it. */
  around: string;
}

const MOST_MATCHES = 200;
const NEAR = 200;
const QUOTED = /"[^"\n]{1,200}"|“[^”\n]{1,200}”/g;

function phraseAt(text: string, match: RegExpExecArray): Phrase {
  const before = text.slice(Math.max(0, match.index - NEAR), match.index);
  const after = text.slice(match.index, match.index + match[0].length + NEAR);
  return { match, line: lineAt(text, match.index), around: `${before.split("\n").at(-1)}${after.split("\n")[0]}` };
}

/** Matches of a global pattern in the author's own words: not in code, and not between quotation marks. */
export function findPhrases(text: string, pattern: RegExp): Phrase[] {
  if (text.search(pattern) === -1) return [];
  const prose = maskCode(text).replace(QUOTED, (quoted, at: number) =>
    text.endsWith("description: ", at) ? quoted : "\0".repeat(quoted.length),
  );
  return [...prose.matchAll(pattern)].slice(0, MOST_MATCHES).map((match) => phraseAt(prose, match));
}

/** Whole words from a list, in any case. `\b` alone would not end a word on an accent. */
export const anyOf = (...words: string[]) => new RegExp(`\\b(?:${words.join("|")})(?![\\wÀ-ÿ'’-])`, "gi");

const OPENING_CHARS = 1000;

/** A note opens with its point, and a short one is all point. What comes later is detail. */
export const isInOpening = (offset: number) => offset < OPENING_CHARS;

const SENTENCE_END = /[.;!?](?:\s|$)|\n/;
const SENTENCE_REACH = 200;

/** The words on each side of a phrase, as far as its sentence goes. */
export function sentenceOf({ match: { input, index, 0: words } }: Phrase): { before: string; after: string } {
  const before = input.slice(Math.max(0, index - SENTENCE_REACH), index);
  const after = input.slice(index + words.length);
  return {
    before: before.split(SENTENCE_END).at(-1) ?? "",
    after: after.slice(0, SENTENCE_REACH).split(SENTENCE_END)[0] ?? "",
  };
}
