import { fold } from "./fold";

/** English, Portuguese and Spanish words that say nothing of a text's subject, and the labels that every rule has. */
const FILLER = new Set(
  `about after all also always an and any apply are as at avoid be because been before but by can could did do does
  don each ever every for from had has have he her his how if in instead into is it its just keep leave make me must
  my never no not of on only or our out prefer prefers put rather said she should so sure than that the their them
  then there these they this to use user using wants was we were what when which who why will with without would you
  your
  ao aplicar aos com como con da das de del dos el ela ele em en es esta este foi isso la las los mais mas na nao nas
  nos nunca os ou para pela pelo por que se sem sempre ser siempre sua seu um uma un una usar usuario`.split(/\s+/),
);
/** Scripts written without spaces, or with endings glued on: Thai, kana, Han and Hangul. */
const UNSPACED = "\\u0e00-\\u0e7f\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af";
const WORD = new RegExp(`([${UNSPACED}]+)|[a-z\\d\\u00df-\\u00f6\\u00f8-\\u0dff\\u10a0-\\u1fff]+`, "g");
const STEM_LENGTH = 6;

/** Crude on purpose: "mocks", "mocked" and "mocking" only have to meet. */
function stem(word: string): string {
  if (word.length < 4 || /\d/.test(word)) return word;
  const bare = word.replace(/(?<=...)(?:ing|ed|es|(?<!s)s|e)$/, "").replace(/([^ls])\1$/, "$1");
  return bare.slice(0, STEM_LENGTH);
}

/** The distinct words that carry a text's meaning, folded and stemmed. Unspaced scripts give pairs of characters. */
export function contentWords(text: string, stems = new Map<string, string>()): Set<string> {
  const words = new Set<string>();
  for (const [word, unspaced] of fold(text).matchAll(WORD)) {
    if (unspaced) {
      for (let at = 0; at === 0 || at < word.length - 1; at++) words.add(word.slice(at, at + 2));
      continue;
    }
    let known = stems.get(word);
    if (known === undefined) stems.set(word, (known = FILLER.has(word) || /^\D$/.test(word) ? "" : stem(word)));
    if (known) words.add(known);
  }
  return words;
}
