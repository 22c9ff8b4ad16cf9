import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { readTermsInSteps } from "./terms";

// Texts are compared by their terms, rare ones counting more. A text meets only the few others that share its rarest
// terms, so the work grows with the number of texts and not with the number of pairs.

const MOST_CHARS = 6000;
const KEY_TERMS = 24;
const NEIGHBOURS_PER_TERM = 32;
const MOST_CANDIDATES = 16;
const ITEMS_PER_STEP = 200;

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

/** The texts' terms, with what each term and each text weighs. */
function* weigh(texts: string[]) {
  const { documents, counts } = yield* readTermsInSteps(texts.map((text) => text.slice(0, MOST_CHARS)));
  // The 20 keeps a small folder from marking a word down only because both texts of a pair have it.
  const weightByCount = Array.from({ length: texts.length + 1 }, (_, count) =>
    Math.log(1 + (texts.length + 20) / (count + 2)),
  );
  const weights = counts.map((count) => weightByCount[count] ?? 0);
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
  return { documents, counts, weights, totals, scorerFor };
}

type Corpus = ReturnType<typeof weigh> extends Steps<infer Result> ? Result : never;

// A term and its count in one number, which a typed array sorts several times faster than a comparing function could.
const TERM_RANGE = 2 ** 22;
const MOST_COUNTED = 2 ** 10 - 1;
const ranks = new Uint32Array(MOST_CHARS);

/**
 * A text's rarest terms that another holds too. Whatever reaches the threshold with it has two of these, because the
 * commoner rest weighs too little. So most texts need only a few, and one that is mostly its own words needs none.
 */
function keyTerms({ documents, counts, weights, totals }: Corpus, own: number, threshold: number) {
  const needed = ((totals[own] ?? 0) * threshold) / (2 - threshold) - 0.01;
  let size = 0;
  let rest = 0;
  for (const term of documents[own] ?? []) {
    if (counts[term] === 1) continue;
    ranks[size++] = Math.min(counts[term] ?? 0, MOST_COUNTED) * TERM_RANGE + term;
    rest += weights[term] ?? 0;
  }
  const keys: number[] = [];
  if (rest < needed) return keys;
  for (const rank of ranks.subarray(0, size).sort()) {
    keys.push(rank % TERM_RANGE);
    if (rest < needed || keys.length === KEY_TERMS) break;
    rest -= weights[rank % TERM_RANGE] ?? 0;
  }
  return keys;
}

/** The pairs of items whose texts are about the same thing, the closest first. Whether they agree is for `compare`. */
export const similarPairs = <T>(items: readonly T[], textOf: (item: T) => string, options: SimilarityOptions<T>) =>
  atOnce(similarPairsInSteps(items, textOf, options));

export function* similarPairsInSteps<T>(
  items: readonly T[],
  textOf: (item: T) => string,
  { threshold, fewestWords = 3, accept }: SimilarityOptions<T>,
): Steps<SimilarPair<T>[]> {
  const corpus = yield* weigh(items.map(textOf));
  const { counts, scorerFor } = corpus;
  const holders = new Array<number[] | undefined>(counts.length);
  const votes = new Uint8Array(items.length);
  const pairs: SimilarPair<T>[] = [];

  const pairWithEarlier = (own: number, b: T) => {
    const met: number[] = [];
    const keys = keyTerms(corpus, own, threshold);
    for (const term of keys) {
      const earlier = (holders[term] ??= []);
      for (let at = Math.max(0, earlier.length - NEIGHBOURS_PER_TERM); at < earlier.length; at++) {
        const other = earlier[at] ?? 0;
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      earlier.push(own);
    }
    const candidates: { other: number; count: number }[] = [];
    for (const other of met) {
      const count = votes[other] ?? 0;
      votes[other] = 0;
      if (count >= Math.min(2, fewestWords) && (accept?.(items[other] as T, b) ?? true))
        candidates.push({ other, count });
    }
    if (!candidates.length) return;
    if (candidates.length > MOST_CANDIDATES) candidates.sort((x, y) => y.count - x.count || y.other - x.other);

    const scoreOf = scorerFor(own);
    for (const { other } of candidates.slice(0, MOST_CANDIDATES)) {
      const { score, sharedWords } = scoreOf(other);
      if (sharedWords >= fewestWords && score >= threshold) pairs.push({ a: items[other] as T, b, score, sharedWords });
    }
  };
  for (const [own, item] of items.entries()) {
    if (own % ITEMS_PER_STEP === 0) yield;
    pairWithEarlier(own, item);
  }
  return pairs.sort((x, y) => y.score - x.score);
}

/** Reads the items once, for a function that gives those near any one of them, the closest first. */
export function* nearestAmong<T>(items: readonly T[], textOf: (item: T) => string): Steps<(item: T) => T[]> {
  const { scorerFor } = yield* weigh(items.map(textOf));
  return (own) => {
    const scoreOf = scorerFor(items.indexOf(own));
    // One shared word makes nothing near.
    return items
      .map((item, at) => ({ item, ...scoreOf(at) }))
      .filter(({ item, score, sharedWords }) => item !== own && (score === 1 || (sharedWords > 1 && score >= 0.15)))
      .sort((x, y) => y.score - x.score)
      .map(({ item }) => item);
  };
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
