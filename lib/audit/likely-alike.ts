// Nearly all notes resemble no other, and `similarPairs` takes the time to stem and weigh every word. This rough
// first pass makes no strings, and passes on only the texts that are worth that time.

const BUCKETS = 1 << 16;
const WORD_START = 4;
const SHARED = 0.45;
/** A word that more texts hold is taken as shared, unchecked, which keeps a huge folder from costing every pair. */
const COMMON = 48;

/** Per bucket: the `likelyAlike` call that last used it, its newest holding, and how many texts hold it. */
const [usedIn, newest, held] = [new Int32Array(BUCKETS), new Int32Array(BUCKETS), new Int32Array(BUCKETS)];
let calls = 0;
const lastSeenIn = new Int32Array(BUCKETS);
let texts = 0;

/** A number for each distinct word, from its first letters. Outside the alphabets, for each pair of characters. */
function sketch(text: string): number[] {
  const words: number[] = [];
  texts++;
  let [hash, length] = [0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const lower = code | 32;
    if ((lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || (code >= 0xc0 && code < 0xe00)) {
      if (length++ < WORD_START) hash = Math.imul(hash, 131) + lower;
      continue;
    }
    const isUnspaced = code >= 0xe00 && (code < 0x2000 || code >= 0x3040);
    if (length > 2 || isUnspaced) {
      const word = Math.imul(length > 2 ? hash : code * 131 + text.charCodeAt(at + 1), 0x9e3779b1) >>> 16;
      if (lastSeenIn[word] !== texts) words.push(word);
      lastSeenIn[word] = texts;
    }
    hash = 0;
    length = 0;
  }
  return words;
}

/** The items, in order, that share about half their words with another. */
export function likelyAlike<T>(items: T[], textOf: (item: T) => string): T[] {
  calls++;
  // Linked lists in one array: a text's position, then where the bucket's previous holding is.
  const holdings: number[] = [];
  const sizes: number[] = [];
  const votes = new Uint16Array(items.length);
  const isLikely = new Uint8Array(items.length);
  items.forEach((item, own) => {
    const words = sketch(textOf(item));
    const met: number[] = [];
    let common = 0;
    for (const word of words) {
      const count = usedIn[word] === calls ? (held[word] ?? 0) : 0;
      if (count >= COMMON) {
        common++;
        continue;
      }
      const previous = count ? (newest[word] ?? -1) : -1;
      for (let at = previous; at >= 0; at = holdings[at + 1] ?? -1) {
        const other = holdings[at] ?? 0;
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      usedIn[word] = calls;
      held[word] = count + 1;
      newest[word] = holdings.push(own, previous) - 2;
    }
    sizes.push(words.length);
    for (const other of met) {
      const shared = (votes[other] ?? 0) + common;
      if (2 * shared >= SHARED * (words.length + (sizes[other] ?? 0))) isLikely[own] = isLikely[other] = 1;
      votes[other] = 0;
    }
  });
  return items.filter((_, i) => isLikely[i]);
}
