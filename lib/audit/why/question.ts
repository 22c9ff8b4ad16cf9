import { fold } from "@/lib/memory/text/fold";

/** Words that say nothing of the subject, in English, Portuguese, Spanish, French and German. Folded. */
const STOP_WORDS = new Set(
  `a about after again all also always am an and any are as at be because been before but by can can't cannot claude could
  did didn't do does doesn't don't dont each ever every for forget forgot from had has have he her here his how i i'm if in
  instead into is isn't it it's its just keep keeps knew know known let like make may me must my need needs never no not of
  on one only or our please prefer rather remember said say she should shouldn't so stop tell than that the their them then
  there these they thing this those to told too us use used uses using very want was we we're we've were what when where which who why
  will with without won't would written you your
  ao aos com como da das de deve dos ela ele em essa esse esta este eu isso mais mas meu minha na nao nas nos nunca o os ou
  para pelo por que se sem sempre ser sobre um uma usa usar
  al con debe del el en es la las lo los mi pero siempre sin su un una y
  au avec ce dans des du est et il jamais je le les ne nous pas pour qui sur toujours une utiliser vous
  auf aus bei bitte dem den der ein eine fur ich im immer ist mit nicht nie oder soll und von wir zu`.split(/\s+/),
);

const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`;
const TOKEN = new RegExp(
  `((?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+)|${LETTER}+(?:'${LETTER}+)?(?:[+#]{1,2}(?![+#]|${LETTER}))?`,
  "gu",
);
const PARTICLES = /^\p{sc=Hiragana}+$/u;
const LONE_LETTER = new RegExp(`^(?![${UNSPACED}])\\p{L}$`, "u");
const STEM_LENGTH = 6;
const MOST_TERMS = 32;

export interface Term {
  /** As typed, folded. */
  word: string;
  stem: string;
  /** Matches the whole word in folded text. */
  pattern: RegExp;
}

/** Cutting a word short works in most languages; English endings go first because its words are short already. */
function wordStem(word: string): string {
  const bare = word.replace(/'.*/, "");
  const root = bare.replace(
    /(?<=.{3})(?:(?<=([^aeiouls]))\1(?:ing|ed)|ing|ed|ies|es|(?<!s)s)$|(?<=.{4})(?:ly|e|y)$/,
    "",
  );
  return /\d/.test(bare) ? bare : [...root].slice(0, STEM_LENGTH).join("");
}

function wordTerm(word: string): Term {
  const stem = wordStem(word);
  const ending = stem.length > 3 ? `${LETTER}*` : `(?:\\w?(?:ing|ed)|e?s|e)?(?!${LETTER})`;
  return { word, stem, pattern: new RegExp(`(?<!${LETTER})${stem.replaceAll("+", "\\+")}${ending}`, "u") };
}

/** Text without spaces is matched by pairs of characters. Japanese grammar, written in hiragana, parts its words. */
function pairTerms(run: string): Term[] {
  const words = PARTICLES.test(run) ? [run] : run.split(/\p{sc=Hiragana}+/u).filter(Boolean);
  return words.flatMap((word) => {
    const chars = [...word];
    const pairs = chars.length > 1 ? chars.slice(1).map((char, i) => chars[i] + char) : chars;
    return pairs.map((stem) => ({ word, stem, pattern: new RegExp(stem, "u") }));
  });
}

/** What the user typed, as the terms that tell its subject. */
export function termsOfQuestion(question: string): Term[] {
  const tokens = [...fold(question).matchAll(TOKEN)];
  // A capital may be a name, as C is. Any other lone letter is a word such as "e" or "à", or part of "e.g.".
  const capitals = new Set(question.match(/(?<!\S)\p{Lu}(?![\p{L}\p{N}])/gu)?.map(fold));
  const isTelling = (word: string) => !STOP_WORDS.has(word) && (!LONE_LETTER.test(word) || capitals.has(word));
  const telling = tokens.filter(([word]) => isTelling(word));
  const terms = (telling.length ? telling : tokens).flatMap(([word, run]) => (run ? pairTerms(run) : wordTerm(word)));
  return [...new Map(terms.map((term) => [term.stem, term])).values()].slice(0, MOST_TERMS);
}

export const termsIn = (folded: string, terms: Term[]) =>
  terms.filter(({ stem, pattern }) => folded.includes(stem) && pattern.test(folded));

/** "sure" says all that was asked, "near" half of it, and "loose" is worth a look when nothing is nearer. */
export type Strength = "sure" | "near" | "loose";

const isPair = ({ stem, pattern }: Term) => pattern.source === stem;

/** Of the pairs in unspaced text, many straddle two words and match nothing, so it is judged by its characters. */
const SURE_CHARACTERS = 0.7;

/** The words of the question that a text lacks. */
export function wordsMissing(found: Term[], terms: Term[]): string[] {
  const charsOf = (some: Term[]) => new Set(some.filter(isPair).flatMap(({ stem }) => [...stem]));
  const covered = charsOf(found);
  const hasUnspaced = covered.size >= charsOf(terms).size * SURE_CHARACTERS;
  const missing = terms.filter((term) => !found.includes(term) && !(isPair(term) && hasUnspaced));
  const words = missing.flatMap((term) =>
    isPair(term)
      ? [...term.word]
          .map((char) => (covered.has(char) ? " " : char))
          .join("")
          .split(" ")
      : term.word,
  );
  return [...new Set(words.filter(Boolean))];
}

export function strengthOf(found: Term[], terms: Term[]): Strength | null {
  if (!found.length) return null;
  if (!wordsMissing(found, terms).length) return "sure";
  const isPairs = terms.filter(isPair).length * 2 > terms.length;
  const share = found.length / terms.length;
  if (found.length >= 2 && share >= (isPairs ? 0.35 : 0.5)) return "near";
  return share >= 0.25 ? "loose" : null;
}

/** The words of a text that the terms matched, for marking. A lone letter would be marked inside every word. */
export const wordsMatched = (text: string, terms: Term[]) =>
  terms.flatMap(({ pattern }) => pattern.exec(fold(text))?.[0] ?? []).filter((word) => !LONE_LETTER.test(word));
