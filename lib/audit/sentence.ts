import type { Phrase } from "./prose";

const SENTENCE_END = /[.;!?](?:\s|$)|\n/;
const NEAR = 200;

/** The words on each side of a phrase, as far as its sentence goes. */
export function sentenceOf({ match: { input, index, 0: words } }: Phrase): { before: string; after: string } {
  const [before, after] = [input.slice(Math.max(0, index - NEAR), index), input.slice(index + words.length)];
  return { before: before.split(SENTENCE_END).at(-1) ?? "", after: after.slice(0, NEAR).split(SENTENCE_END)[0] ?? "" };
}
