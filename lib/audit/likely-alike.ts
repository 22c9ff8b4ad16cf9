// Nearly all notes resemble no other, and `similarPairs` takes the time to stem and weigh every word. This rough
// first pass makes no strings, and passes on only the texts that are worth that time.

const BUCKET_BITS = 18;
const WORD_START = 6;
const SHARED = 0.3;
/** A word that more texts hold tells little, and leaving it out keeps a huge folder from costing every pair. */
const COMMON = 8;
/** With a smaller share of telling words, a text may be one of many copies, and is passed on. */
const LEAST_TELLING = 0.12;

/** Per bucket: the last text that held it, how many texts of this call do, and its newest holding. */
const [lastSeenIn, held, newest] = [0, 0, 0].map(() => new Int32Array(2 ** BUCKET_BITS)) as [
  Int32Array,
  Int32Array,
  Int32Array,
];
let texts = 0;

/** A number for each distinct word, from its first letters. Outside the alphabets, for each pair of characters. */
function sketch(text: string, firstText: number): number[] {
  const words: number[] = [];
  const own = ++texts;
  let hash = 0;
  let length = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const lower = code | 32;
    if ((lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || (code >= 0xc0 && code < 0xe00)) {
      // Without any s, a plural is its singular.
      if (lower !== 115 && length++ < WORD_START) hash = (Math.imul(hash, 131) + lower) | 0;
      continue;
    }
    const isUnspaced = code >= 0xe00 && (code < 0x2000 || code >= 0x3040);
    if (length > 2 || isUnspaced) {
      const word =
        Math.imul(length > 2 ? hash : code * 131 + text.charCodeAt(at + 1), 0x9e3779b1) >>> (32 - BUCKET_BITS);
      const last = lastSeenIn[word] ?? 0;
      if (last !== own) {
        words.push(word);
        held[word] = last < firstText ? 1 : (held[word] ?? 0) + 1;
        newest[word] = -1;
        lastSeenIn[word] = own;
      }
    }
    hash = 0;
    length = 0;
  }
  return words;
}

/** The items, in order, that share a good part of their rarer words with another. */
export function likelyAlike<T>(items: T[], textOf: (item: T) => string): T[] {
  const firstText = texts + 1;
  const sketches = items.map((item) => sketch(textOf(item), firstText));
  // Linked lists in one array: a text's position, then where the bucket's previous holding is.
  const holdings: number[] = [];
  const telling = new Uint16Array(items.length);
  const votes = new Uint16Array(items.length);
  const isLikely = new Uint8Array(items.length);
  sketches.forEach((words, own) => {
    const met: number[] = [];
    let size = 0;
    for (const word of words) {
      const holders = held[word] ?? 0;
      if (holders > COMMON) continue;
      size++;
      if (holders === 1) continue;
      const previous = newest[word] ?? -1;
      for (let at = previous; at >= 0; at = holdings[at + 1] ?? -1) {
        const other = holdings[at] ?? 0;
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      newest[word] = holdings.push(own, previous) - 2;
    }
    telling[own] = size;
    if (size < LEAST_TELLING * words.length || size < 3) isLikely[own] = words.length ? 1 : 0;
    for (const other of met) {
      if (2 * (votes[other] ?? 0) >= SHARED * (size + (telling[other] ?? 0))) isLikely[own] = isLikely[other] = 1;
      votes[other] = 0;
    }
  });
  return items.filter((_, i) => isLikely[i]);
}
