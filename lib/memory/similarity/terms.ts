import { fold } from "@/lib/memory/text/fold";
import { atOnce, type Steps } from "@/lib/memory/util/steps";

// A term is a word that carries meaning, folded and stemmed.

export const wordSet = (words: string) => new Set(words.split(/\s+/));

/** English, Portuguese and Spanish words that say nothing of a text's subject, and the labels that every rule has. */
const FILLER = wordSet(
  `about after all also always an and any apply are aren as at avoid be because been before but by can cannot could did
  didn do does doesn don dont each ever every first for from had has have he her his how if in instead into is isn it
  its just keep leave make me must mustn my need never no not of on only or our out over please prefer prefers put
  rather said she should shouldn so sure than that the their them then there these they this to use used user uses
  using wants was we were what when which who why will with without won would you your
  antes ao aos aplicar com como con da das de del deve devem dos el ela ele em en es esta este evitar evite faca fazer
  foi inves isso jamais la las los mais mas na nao nas nem nos nunca os ou para pela pelo pode por precisa preferir
  prefira primeiro que se sem sempre ser siempre sua seu um uma un una usa usar usuario vez`,
);
/** "Ask first" and "without permission" are about one thing. */
const ASKING =
  /^(?:ask(?:s|ed|ing)?|permission|approval|confirmation|pergunt(?:e|ar)|pedir|peca|permissao|aprovacao|autorizacao|confirmacao)$/;
const STEM_LENGTH = 6;

/** Crude on purpose: "mocks" and "mocking", or "rode" and "rodar", only have to meet. */
function stem(word: string): string {
  if (FILLER.has(word) || /^\D$/.test(word)) return "";
  if (ASKING.test(word)) return "ask";
  if (word.length < 4 || /\d/.test(word)) return word;
  return word
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=...)(?:ing|ed|[aei]ndo|[aeo])$/, "")
    .replace(/(?<=...)[aei]r$/, "")
    .replace(/([^ls])\1$/, "$1")
    .slice(0, STEM_LENGTH);
}

const MOST_STEMS = 50_000;
const stems = new Map<string, string>();

/** The term of a folded word, or "". */
export function termOf(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size === MOST_STEMS) stems.clear();
  const term = stem(word);
  stems.set(word, term);
  return term;
}

/** Scripts written without spaces, or with endings glued on: Thai, kana, Han and Hangul. */
export const isUnspaced = (code: number) =>
  (code >= 0xe00 && code <= 0xe7f) ||
  (code >= 0x3041 && code <= 0x30fc && code !== 0x30fb) ||
  (code >= 0x3400 && code <= 0x9fff) ||
  (code >= 0xac00 && code <= 0xd7af);

/** A letter or digit of an alphabet, or an accent that follows one. */
const isSpelled = (code: number) =>
  code < 0xc0
    ? ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 48 && code <= 57)
    : code !== 0xd7 && code !== 0xf7 && !isUnspaced(code);

const SPELLED = Uint8Array.from({ length: 0x2000 }, (_, code) => Number(isSpelled(code)));

/** Loose Hangul and kana marks, and full-width forms. Any other text can be folded word by word. */
const NEEDS_FOLDING = /[\u1100-\u11ff\uff10-\uff9f\u3099-\u309a]/;

// Stemming would be most of the cost of a search. So terms are numbered, and a word that was seen lately is known by
// its hash and never made a string again.

const MOST_TERMS = 2 ** 18;
const RECENT_BITS = 17;
/** Pairs of a word's hash and its term's id. */
const recent = new Int32Array(2 * 2 ** RECENT_BITS);
const ids = new Map<string, number>();
/** By id, during one reading: the term's number in it, from 1, or 0. */
const numbers: number[] = [0];

/** 0 for no term. */
function idOf(term: string): number {
  if (term && !ids.has(term)) ids.set(term, numbers.push(0) - 1);
  return ids.get(term) ?? 0;
}

/** Calls `visit` with the id of each term, repeats included. Unspaced scripts give pairs of characters. */
function eachTerm(original: string, visit: (id: number) => void): void {
  const text = NEEDS_FOLDING.test(original) ? fold(original) : original;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let code = text.charCodeAt(at);
    let hash = 0x811c9dc5 | 0;
    while (code < 0x2000 && SPELLED[code]) {
      hash = Math.imul(hash ^ code, 0x01000193);
      code = ++at < text.length ? text.charCodeAt(at) : 0;
    }
    if (at > start) {
      const slot = 2 * (Math.imul(hash, 0x9e3779b1) >>> (32 - RECENT_BITS));
      if (recent[slot] !== hash) {
        recent[slot] = hash;
        recent[slot + 1] = idOf(stem(fold(text.slice(start, at))));
      }
      const id = recent[slot + 1];
      if (id) visit(id);
    }
    if (code < 0xe00 || !isUnspaced(code)) continue;
    if (isUnspaced(text.charCodeAt(at + 1))) visit(idOf(text.slice(at, at + 2)));
    else if (!isUnspaced(text.charCodeAt(at - 1))) visit(idOf(text.charAt(at)));
  }
}

const TEXTS_PER_STEP = 400;
/** Readings that wait for their next step, and need the ids to stay. */
let paused = 0;

/** Each text's distinct terms, numbered from 0, and how many of the texts hold each. */
export const readTerms = (texts: string[]) => atOnce(readTermsInSteps(texts));

export function* readTermsInSteps(texts: string[]): Steps<{ documents: number[][]; counts: number[] }> {
  if (ids.size > MOST_TERMS && !paused) {
    ids.clear();
    recent.fill(0);
    numbers.length = 1;
  }
  const met: number[] = [];
  const counts: number[] = [];
  const lastHolder: number[] = [];
  const documents: number[][] = [];
  let terms: number[] = [];
  const add = (id: number) => {
    if (!numbers[id]) {
      numbers[id] = met.push(id);
      counts.push(0);
      lastHolder.push(-1);
    }
    const term = (numbers[id] ?? 0) - 1;
    if (lastHolder[term] === documents.length) return;
    lastHolder[term] = documents.length;
    counts[term] = (counts[term] ?? 0) + 1;
    terms.push(term);
  };
  for (const text of texts) {
    terms = [];
    eachTerm(text, add);
    if (documents.push(terms) % TEXTS_PER_STEP) continue;
    // Another reading may run before the next step.
    for (const id of met) numbers[id] = 0;
    paused++;
    yield;
    paused--;
    for (let term = 0; term < met.length; term++) numbers[met[term] ?? 0] = term + 1;
  }
  for (const id of met) numbers[id] = 0;
  return { documents, counts };
}

/** 0 to 1: the part of their terms that two sets share. */
export function overlapOf<Term>(a: ReadonlySet<Term>, b: ReadonlySet<Term>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
