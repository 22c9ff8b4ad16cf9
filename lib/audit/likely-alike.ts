// Nearly all notes resemble no other, and `similarPairs` takes the time to stem and weigh every word. This rough
// first pass makes no strings, and passes on only the texts that are worth that time.

const WORD_START = 6;
const SHARED = 0.3;
/** A word that more texts hold tells little, and leaving it out keeps a huge folder from costing every pair. */
const COMMON = 8;
/** With a smaller share of telling words, a text may be one of many copies, and is passed on. */
const LEAST_TELLING = 0.12;
const LARGEST_KEPT = 2 ** 18;

const tables = new Map<string, Int32Array>();

/** A zeroed table that the next call for this name reuses: allocating them anew for each folder costs more than the work. */
function table(name: string, length: number): Int32Array {
  const old = tables.get(name);
  if (old && old.length >= length) return old.subarray(0, length).fill(0);
  const fresh = new Int32Array(length);
  if (length <= LARGEST_KEPT) tables.set(name, fresh);
  return fresh;
}

/** The distinct words of each text, as hash buckets, and how many texts hold each bucket. */
class Sketches {
  /** All texts' words, one text after another. `ends` says where each stops. */
  readonly words: Int32Array;
  readonly ends: number[] = [];
  readonly holders: Int32Array;
  private readonly lastHolder: Int32Array;
  private readonly shift: number;

  constructor(texts: string[]) {
    const chars = texts.reduce((sum, text) => sum + text.length + 1, 0);
    // No larger than the texts need, so that the tables stay in the processor's cache.
    const bits = Math.min(20, Math.max(10, 31 - Math.clz32(chars)));
    this.shift = 32 - bits;
    this.words = table("words", chars);
    this.holders = table("holders", 2 ** bits);
    this.lastHolder = table("lastHolder", 2 ** bits);
    for (const text of texts) this.add(text);
  }

  /** A word counts by its first letters. Outside the alphabets, each pair of characters is one. */
  private add(text: string): void {
    const { words, holders, lastHolder, shift } = this;
    const own = this.ends.length + 1;
    let end = this.ends.at(-1) ?? 0;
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
      if (length > 2 || (isUnspaced && at + 1 < text.length)) {
        const word = Math.imul(length > 2 ? hash : code * 131 + text.charCodeAt(at + 1), 0x9e3779b1) >>> shift;
        if (lastHolder[word] !== own) {
          lastHolder[word] = own;
          holders[word] = (holders[word] ?? 0) + 1;
          words[end++] = word;
        }
      }
      hash = 0;
      length = 0;
    }
    this.ends.push(end);
  }
}

/** The items, in order, that share a good part of their rarer words with another. */
export function likelyAlike<T>(items: T[], textOf: (item: T) => string): T[] {
  const isLikely = markLikely(new Sketches(items.map(textOf)));
  return items.filter((_, i) => isLikely[i]);
}

function markLikely({ words, ends, holders }: Sketches): Uint8Array {
  // A linked list of the texts that hold each bucket. Links are positions in `words`, counted from 1.
  const newest = table("newest", holders.length);
  const earlier = table("earlier", (ends.at(-1) ?? 0) + 1);
  const textAt = table("textAt", earlier.length);
  const telling = new Int32Array(ends.length);
  const votes = new Int32Array(ends.length);
  const isLikely = new Uint8Array(ends.length);
  for (let own = 0, start = 0; own < ends.length; own++) {
    const end = ends[own] ?? 0;
    const met: number[] = [];
    let size = 0;
    for (let at = start + 1; at <= end; at++) {
      const word = words[at - 1] ?? 0;
      if ((holders[word] ?? 0) > COMMON) continue;
      size++;
      for (let link = newest[word]; link; link = earlier[link]) {
        const other = textAt[link] ?? 0;
        if ((votes[other] = (votes[other] ?? 0) + 1) === 1) met.push(other);
      }
      earlier[at] = newest[word] ?? 0;
      textAt[at] = own;
      newest[word] = at;
    }
    telling[own] = size;
    if (end > start && (size < LEAST_TELLING * (end - start) || size < 3)) isLikely[own] = 1;
    for (const other of met) {
      if (2 * (votes[other] ?? 0) >= SHARED * (size + (telling[other] ?? 0))) isLikely[own] = isLikely[other] = 1;
      votes[other] = 0;
    }
    start = end;
  }
  return isLikely;
}
