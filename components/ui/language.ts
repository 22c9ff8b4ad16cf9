const SAMPLE = 2000;
const LEAST_SHARE = 0.1;
const SCRIPTS = { ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu, ko: /\p{sc=Hangul}/gu };

/** For `lang`. Japanese and Korean share characters with Chinese, and without it a browser draws the Chinese forms. */
export function languageOf(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE);
  return Object.entries(SCRIPTS).find(
    ([, letters]) => (sample.match(letters)?.length ?? 0) > sample.length * LEAST_SHARE,
  )?.[0];
}
