import { contentWords } from "./content-words";

// Texts are compared by their content words, rare ones counting more. A text meets only the few others that share its
// rarest words, so the work grows with the number of texts and not with the number of pairs.

const MOST_CHARS = 6000;
const KEY_WORDS = 24;
const NEIGHBOURS_PER_WORD = 32;
const MOST_CANDIDATES = 16;

export interface SimilarPair<T> {
  /** `a` comes before `b` in the input. */
  a: T;
  b: T;
  /** 0 to 1. */
  score: number;
  sharedWords: number;
}

export interface SimilarityOptions<T> {
  /** With "alike", a light edit scores about 0.8 and a rewording about 0.5. */
  threshold: number;
  /** "alike" (the default): both say the same. "contained": the longer says all that the shorter does. */
  measure?: "alike" | "contained";
  /** Pairs that share fewer content words never match. 3 unless given. */
  fewestWords?: number;
  /** Rules a pair out before it is scored. */
  accept?(a: T, b: T): boolean;
}

/** Each text as word numbers, rarest first, and how many texts hold each word. */
function vocabularyOf(texts: string[]) {
  const [ids, stems] = [new Map<string, number>(), new Map<string, string>()];
  const counts: number[] = [];
  const documents = texts.map((text) =>
    Array.from(contentWords(text.slice(0, MOST_CHARS), stems), (word) => {
      let id = ids.get(word);
      if (id === undefined) ids.set(word, (id = ids.size));
      counts[id] = (counts[id] ?? 0) + 1;
      return id;
    }),
  );
  for (const words of documents) words.sort((a, b) => (counts[a] ?? 0) - (counts[b] ?? 0) || a - b);
  return { documents, counts };
}

/** The pairs of items whose texts reach the threshold, the closest first. */
export function similarPairs<T>(
  items: readonly T[],
  textOf: (item: T) => string,
  { threshold, measure = "alike", fewestWords = 3, accept }: SimilarityOptions<T>,
): SimilarPair<T>[] {
  const { documents, counts } = vocabularyOf(items.map(textOf));
  // The 20 keeps a small folder from marking a word down only because both texts of a pair have it.
  const weights = counts.map((count) => Math.log(1 + (items.length + 20) / (count + 2)));
  const totals = documents.map((words) => words.reduce((sum, word) => sum + (weights[word] ?? 0), 0));
  const holders: number[][] = counts.map(() => []);
  const lastHolder = new Int32Array(counts.length).fill(-1);
  const votes = new Uint8Array(items.length);
  const pairs: SimilarPair<T>[] = [];

  documents.forEach((words, own) => {
    const met: number[] = [];
    for (const word of words) lastHolder[word] = own;
    for (const word of words.filter((id) => (counts[id] ?? 0) > 1).slice(0, KEY_WORDS)) {
      const earlier = holders[word] ?? [];
      for (const other of earlier.slice(-NEIGHBOURS_PER_WORD)) {
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      earlier.push(own);
    }
    const b = items[own] as T;
    const candidates = met
      .filter((other) => (votes[other] ?? 0) >= Math.min(2, fewestWords) && (accept?.(items[other] as T, b) ?? true))
      .sort((x, y) => (votes[y] ?? 0) - (votes[x] ?? 0) || y - x);
    for (const other of met) votes[other] = 0;

    for (const other of candidates.slice(0, MOST_CANDIDATES)) {
      const shared = documents[other]?.filter((word) => lastHolder[word] === own) ?? [];
      const [mine = 0, theirs = 0] = [totals[own], totals[other]];
      const whole = measure === "alike" ? (mine + theirs) / 2 : Math.min(mine, theirs);
      const score = Math.round((1000 * shared.reduce((sum, word) => sum + (weights[word] ?? 0), 0)) / whole) / 1000;
      if (shared.length >= fewestWords && score >= threshold)
        pairs.push({ a: items[other] as T, b, score, sharedWords: shared.length });
    }
  });
  return pairs.sort((x, y) => y.score - x.score);
}

/** Joins pairs that share an item. */
export function groupsOf<T>(pairs: SimilarPair<T>[]): T[][] {
  const groups = new Map<T, T[]>();
  for (const { a, b } of pairs) {
    const [first, second] = [groups.get(a) ?? [a], groups.get(b) ?? [b]];
    if (first === second) continue;
    const [large, small] = first.length >= second.length ? [first, second] : [second, first];
    for (const item of small) large.push(item);
    for (const item of [a, b, ...small]) groups.set(item, large);
  }
  return [...new Set(groups.values())];
}
