import type { Span } from "./text";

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
      .replace("ς", "σ")
      .replace("ß", "ss")
      .replace(/[‘’]/, "'");
    folded.set(char, result);
  }
  return result;
}

/** Text as search compares it: no case, no accents, no full-width forms. Line breaks stay where they are. */
export const fold = (text: string) =>
  (/[^\0-\x7f]/.test(text) ? text.normalize("NFC").replace(/[^\0-\x7f]/g, foldChar) : text).toLowerCase();

/** Folded search terms; a phrase in double quotes is one. */
export function termsOf(query: string): string[] {
  const terms = [...fold(query).matchAll(/"([^"]+)"|[^\s"]+/g)].map((match) => (match[1] ?? match[0]).trim());
  return [...new Set(terms.filter(Boolean))].slice(0, 16);
}

/** Where the terms stand in `text`, in order and without overlap. For short texts. */
export function matchSpans(text: string, terms: string[]): Span[] {
  let haystack = "";
  const sources: Span[] = [];
  for (const { 0: cluster, index } of text.matchAll(/[\s\S]\p{M}*/gu)) {
    haystack += fold(cluster);
    while (sources.length < haystack.length) sources.push({ start: index, end: index + cluster.length });
  }
  const spans: Span[] = [];
  for (const term of terms) {
    for (let at = haystack.indexOf(term); at !== -1; at = haystack.indexOf(term, at + term.length)) {
      spans.push({ start: sources[at]?.start ?? 0, end: sources[at + term.length - 1]?.end ?? 0 });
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
