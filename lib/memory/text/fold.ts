import type { Span } from "./text";
import { escapeRegExp } from "./words";

/** What Unicode does not take apart, and how it is typed on a keyboard that lacks it. */
const TYPED_AS: Record<string, string> = {
  ...{ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" },
  ...{ "‘": "'", "’": "'", "\u2010": "-", "\u00ad": "" },
};
const VOICING_MARK = /[\u3099\u309a]/;
/** A character with all that folding joins to it: accents, half-width voicing marks and the rest of a Hangul syllable. */
const CLUSTER = /[\s\S](?:\p{M}|[\uff9e\uff9f\u1160-\u11ff])*/gu;
/** Between the words of a phrase: spaces, a line break with its quote marks, and where emphasis or code ends or begins. */
const GAP = String.raw`[*_\x60]{0,3}\s[\s>*_\x60]*`;

const folded = new Map<string, string>();

function foldChar(char: string): string {
  let result = folded.get(char);
  if (result === undefined) {
    // Only Latin-style accents go: the marks on kana tell words apart, and Hangul must stay composed.
    result = char
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      .normalize("NFC")
      .replace(/./g, (letter) => TYPED_AS[letter] ?? letter);
    folded.set(char, result);
  }
  return result;
}

/** Text as search compares it: no case, no accents, no full or half-width forms. Line breaks stay where they are. */
export function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  const plain = text
    .normalize("NFC")
    .replace(/[^\0-\x7f]/g, foldChar)
    .toLowerCase();
  // Half-width ｶﾞ is two characters, which must become the one ガ.
  return VOICING_MARK.test(plain) ? plain.normalize("NFC") : plain;
}

/** Folded search terms. A phrase in double quotes of any style is one, with single spaces between its words. */
export function termsOf(query: string): string[] {
  const typed = fold(query)
    .replace(/[“”„‟«»]/g, '"')
    .replace(/\s+/g, " ");
  const terms = [...typed.matchAll(/"([^"]+)"|[^ "]+/g)].map((match) => (match[1] ?? match[0]).trim());
  return [...new Set(terms.filter(Boolean))].slice(0, 16);
}

/** Finds a term in text that is folded, or that folding would only put in lower case. */
export const patternOf = (term: string, flags = "i") => new RegExp(term.split(" ").map(escapeRegExp).join(GAP), flags);

/** Tells whether a folded text holds every term. */
export function matcherOf(terms: string[]): (foldedText: string) => boolean {
  const patterns = terms.map((term) => patternOf(term));
  return (foldedText) => patterns.every((pattern) => pattern.test(foldedText));
}

/** Where the terms stand in `text`, in order and without overlap. For short texts. */
export function matchSpans(text: string, terms: string[]): Span[] {
  if (!terms.length) return [];
  let haystack = "";
  const sources: Span[] = [];
  for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
    haystack += fold(cluster);
    while (sources.length < haystack.length) sources.push({ start: index, end: index + cluster.length });
  }
  const spans: Span[] = [];
  for (const term of terms) {
    for (const { 0: found, index } of haystack.matchAll(patternOf(term, "g"))) {
      spans.push({ start: sources[index]?.start ?? 0, end: sources[index + found.length - 1]?.end ?? 0 });
    }
  }
  return spans
    .sort((a, b) => a.start - b.start)
    .reduce<Span[]>((merged, span) => {
      const last = merged.at(-1);
      if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
      else merged.push(span);
      return merged;
    }, []);
}
