import { fold } from "@/lib/memory/fold";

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

/** The term of a folded word, or "". Crude on purpose: "mocks" and "mocking", or "rode" and "rodar", only have to meet. */
export function termOf(word: string): string {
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

/** Scripts written without spaces, or with endings glued on: Thai, kana, Han and Hangul. */
export const isUnspaced = (code: number) =>
  (code >= 0xe00 && code <= 0xe7f) ||
  (code >= 0x3041 && code <= 0x30fc && code !== 0x30fb) ||
  (code >= 0x3400 && code <= 0x9fff) ||
  (code >= 0xac00 && code <= 0xd7af);

const isSpelled = (code: number) =>
  code < 0xdf
    ? (code >= 97 && code <= 122) || (code >= 48 && code <= 57)
    : code < 0x2000 && code !== 0xf7 && !isUnspaced(code);

const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const SEED = 0x811c9dc5 | 0;
/** Small enough for an engine's fast integers, and never 0, which stands for no term. */
const asId = (hash: number) => hash >>> 2 || 1;

function idOf(term: string): number {
  let hash = SEED;
  for (let at = 0; at < term.length; at++) hash = mix(hash, term.charCodeAt(at));
  return term ? asId(hash) : 0;
}

// Stemming is most of the cost of a search, so a word seen lately is known by its hash and never made a string again.
const RECENT_BITS = 16;
const recentWords = new Int32Array(2 ** RECENT_BITS);
const recentTerms = new Int32Array(2 ** RECENT_BITS);

/** A number for each term of a text, in order and with repeats. Unspaced scripts give pairs of characters. */
export function termIds(original: string): number[] {
  const text = fold(original);
  const ids: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let code = text.charCodeAt(at);
    let hash = SEED;
    while (isSpelled(code)) {
      hash = mix(hash, code);
      code = ++at < text.length ? text.charCodeAt(at) : 0;
    }
    if (at > start) {
      const slot = hash >>> (32 - RECENT_BITS);
      if (recentWords[slot] !== hash) {
        recentWords[slot] = hash;
        recentTerms[slot] = idOf(termOf(text.slice(start, at)));
      }
      const id = recentTerms[slot];
      if (id) ids.push(id);
    }
    if (!isUnspaced(code)) continue;
    if (isUnspaced(text.charCodeAt(at + 1))) ids.push(idOf(text.slice(at, at + 2)));
    else if (!isUnspaced(text.charCodeAt(at - 1))) ids.push(idOf(text.charAt(at)));
  }
  return ids;
}

/** 0 to 1: the part of their terms that two sets share. */
export function overlapOf<Term>(a: ReadonlySet<Term>, b: ReadonlySet<Term>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
