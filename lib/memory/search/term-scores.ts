import type { Model } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { type Found, findIn, type Searchable, searchablesOf } from "./searchable";
import { compileTerm, type Term } from "./term";

const TERMS_KEPT = 64;
const UNKNOWN = 0;
const ABSENT = -1;

/** Each recent term's score for each file, filled in as far as a search needed it. */
const recentTerms = memoize((_: Model) => new Map<string, Int8Array>());

const worth = (found: Found, points: number) => found && points + (found === "word" ? 2 : 0);

/** The text is read only when neither the name nor the description has the term. */
const scoreOf = (item: Searchable, term: Term): number =>
  worth(findIn(item.title, term.pattern), 8) ??
  worth(findIn(item.description, term.pattern), 4) ??
  worth(item.find(term), 1) ??
  ABSENT;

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
    const compiled = compileTerm(term);
    for (let i = 0; i < items.length; i++) {
      const total = totals[i];
      if (!total) continue;
      if (scores[i] === UNKNOWN) scores[i] = scoreOf(items[i] as Searchable, compiled);
      totals[i] = scores[i] === ABSENT ? 0 : total + (scores[i] ?? 0);
    }
  }
  return totals;
}
