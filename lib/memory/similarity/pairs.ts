import { termIds } from "./terms";

// Texts are compared by their terms, rare ones counting more. A text meets only the few others that share its rarest
// terms, so the work grows with the number of texts and not with the number of pairs.

const MOST_CHARS = 6000;
const KEY_TERMS = 24;
const NEIGHBOURS_PER_TERM = 32;
const MOST_CANDIDATES = 16;

export interface SimilarPair<T> {
  /** `a` comes before `b` in the input. */
  a: T;
  b: T;
  /** 0 to 1. A light edit scores about 0.8 and a rewording about 0.5. */
  score: number;
  sharedWords: number;
}

export interface SimilarityOptions<T> {
  threshold: number;
  /** Pairs that share fewer terms never match. 3 unless given. */
  fewestWords?: number;
  /** Rules a pair out before it is scored. */
  accept?(a: T, b: T): boolean;
}

/** Each text's distinct terms, numbered from 0, with how many texts hold each term and what it weighs. */
function weigh(texts: string[]) {
  const numbers = new Map<number, number>();
  const counts: number[] = [];
  const lastHolder: number[] = [];
  const documents = texts.map((text, own) => {
    const terms: number[] = [];
    for (const id of termIds(text.slice(0, MOST_CHARS))) {
      let term = numbers.get(id);
      if (term === undefined) {
        term = counts.push(0) - 1;
        lastHolder.push(-1);
        numbers.set(id, term);
      }
      if (lastHolder[term] === own) continue;
      lastHolder[term] = own;
      counts[term] = (counts[term] ?? 0) + 1;
      terms.push(term);
    }
    return terms;
  });
  // The 20 keeps a small folder from marking a word down only because both texts of a pair have it.
  const weights = counts.map((count) => Math.log(1 + (texts.length + 20) / (count + 2)));
  const totals = documents.map((terms) => terms.reduce((sum, term) => sum + (weights[term] ?? 0), 0));

  const marked = new Int32Array(counts.length).fill(-1);
  /** A function that scores any text against this one. It holds until the next call. */
  const scorerFor = (own: number) => {
    for (const term of documents[own] ?? []) marked[term] = own;
    return (other: number) => {
      let weight = 0;
      let sharedWords = 0;
      for (const term of documents[other] ?? []) {
        if (marked[term] !== own) continue;
        weight += weights[term] ?? 0;
        sharedWords++;
      }
      const mean = ((totals[own] ?? 0) + (totals[other] ?? 0)) / 2;
      return { score: weight && Math.round((1000 * weight) / mean) / 1000, sharedWords };
    };
  };
  return { documents, counts, scorerFor };
}

/** The rarest terms that another text holds too. */
function keyTerms(terms: number[], counts: number[]): number[] {
  const shared = terms.filter((term) => (counts[term] ?? 0) > 1);
  if (shared.length <= KEY_TERMS) return shared;
  // One number for count and term lets a typed array sort them, several times faster than a comparing function.
  const ranks = new Float64Array(shared.map((term) => (counts[term] ?? 0) * counts.length + term)).sort();
  return shared.slice(0, KEY_TERMS).map((_, at) => (ranks[at] ?? 0) % counts.length);
}

/** The pairs of items whose texts are about the same thing, the closest first. Whether they agree is for `compare`. */
export function similarPairs<T>(
  items: readonly T[],
  textOf: (item: T) => string,
  { threshold, fewestWords = 3, accept }: SimilarityOptions<T>,
): SimilarPair<T>[] {
  const { documents, counts, scorerFor } = weigh(items.map(textOf));
  const holders = new Array<number[] | undefined>(counts.length);
  const votes = new Uint8Array(items.length);
  const pairs: SimilarPair<T>[] = [];

  for (const [own, b] of items.entries()) {
    const met: number[] = [];
    const keys = keyTerms(documents[own] ?? [], counts);
    for (const term of keys) {
      const earlier = (holders[term] ??= []);
      for (let at = Math.max(0, earlier.length - NEIGHBOURS_PER_TERM); at < earlier.length; at++) {
        const other = earlier[at] ?? 0;
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      earlier.push(own);
    }
    const fewestVotes = Math.min(2, fewestWords);
    const candidates = met
      .filter((other) => (votes[other] ?? 0) >= fewestVotes && (accept?.(items[other] as T, b) ?? true))
      .sort((x, y) => (votes[y] ?? 0) - (votes[x] ?? 0) || y - x);
    for (const other of met) votes[other] = 0;

    const scoreOf = scorerFor(own);
    for (const other of candidates.slice(0, MOST_CANDIDATES)) {
      const { score, sharedWords } = scoreOf(other);
      if (sharedWords >= fewestWords && score >= threshold) pairs.push({ a: items[other] as T, b, score, sharedWords });
    }
  }
  return pairs.sort((x, y) => y.score - x.score);
}

/** The few items that are closest to a text, the closest first. One shared word makes nothing near. */
export function nearest<T>(text: string, items: readonly T[], textOf: (item: T) => string, most = 3) {
  const scoreOf = weigh([...items.map(textOf), text]).scorerFor(items.length);
  return items
    .map((item, at) => ({ item, ...scoreOf(at) }))
    .filter(({ score, sharedWords }) => score === 1 || (sharedWords > 1 && score >= 0.15))
    .sort((x, y) => y.score - x.score)
    .slice(0, most);
}

/** Joins pairs that share an item. */
export function groupsOf<T>(pairs: Pick<SimilarPair<T>, "a" | "b">[]): T[][] {
  const groups = new Map<T, T[]>();
  for (const { a, b } of pairs) {
    const first = groups.get(a) ?? [a];
    const second = groups.get(b) ?? [b];
    if (first === second) continue;
    const large = first.length >= second.length ? first : second;
    const small = large === first ? second : first;
    for (const item of small) large.push(item);
    for (const item of [a, b, ...small]) groups.set(item, large);
  }
  return [...new Set(groups.values())];
}
