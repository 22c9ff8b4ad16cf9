import type { Model } from "@/lib/memory/model";
import { escapeRegExp } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { type Searchable, searchablesOf } from "./searchable";

const TERMS_KEPT = 64;
const UNKNOWN = 0;
const ABSENT = -1;

export const patternOf = (term: string) => new RegExp(escapeRegExp(term), "i");

/** Each recent term's score for each file, filled in as far as a search needed it. */
const recentTerms = memoize((_: Model) => new Map<string, Int8Array>());

function scoreOf(item: Searchable, term: string, pattern: RegExp): number {
  const found = item.find(pattern);
  const inTitle = item.title.includes(term);
  if (!found && !inTitle) return ABSENT;
  return (inTitle ? 8 : item.description.includes(term) ? 4 : 1) + (found === "word" ? 2 : 0);
}

/** A file that lacks a part of the term lacks the term, so typing on reads ever fewer files. */
function knownScores(model: Model, term: string, count: number): Int8Array {
  const recent = recentTerms(model);
  const scores = recent.get(term) ?? new Int8Array(count);
  for (const [part, partScores] of recent) {
    if (part === term || !term.includes(part)) continue;
    for (let i = 0; i < count; i++) if (partScores[i] === ABSENT) scores[i] = ABSENT;
  }
  recent.delete(term);
  recent.set(term, scores);
  for (const oldest of [...recent.keys()].slice(0, -TERMS_KEPT)) recent.delete(oldest);
  return scores;
}

/** For each of `searchablesOf(model)`, how well it matches; zero for a file that lacks a term. */
export function scoreTerms(model: Model, terms: string[]): Float64Array {
  const items = searchablesOf(model);
  const totals = new Float64Array(items.length).fill(Number(terms.length > 0));
  for (const term of terms) {
    const scores = knownScores(model, term, items.length);
    const pattern = patternOf(term);
    for (let i = 0; i < items.length; i++) {
      const total = totals[i];
      if (!total) continue;
      if (scores[i] === UNKNOWN) scores[i] = scoreOf(items[i] as Searchable, term, pattern);
      totals[i] = scores[i] === ABSENT ? 0 : total + (scores[i] ?? 0);
    }
  }
  return totals;
}
