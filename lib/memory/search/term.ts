import { patternOf } from "@/lib/memory/text/fold";
import { escapeRegExp } from "@/lib/memory/text/words";

export interface Term {
  text: string;
  pattern: RegExp;
  /** For a phrase: finds one of a file's `foldedLines` that it may run into or out of. */
  broken?: RegExp;
}

const EDGE = String.raw`[\s>*_\x60]{0,40}`;

export function compileTerm(term: string): Term {
  const pattern = patternOf(term);
  const words = term.split(" ");
  if (words.length === 1) return { text: term, pattern };
  const ends = words.slice(0, -1).map(escapeRegExp);
  const starts = words.slice(1).map(escapeRegExp);
  return {
    text: term,
    pattern,
    broken: new RegExp(`(?:${ends.join("|")})${EDGE}\\0|\\0${EDGE}(?:${starts.join("|")})`),
  };
}
