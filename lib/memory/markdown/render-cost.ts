const MOST_CHARS = 200_000;
const MOST_MARKS_PER_BLOCK = 1500;
const MOST_CELLS = 10_000;
const MOST_BLOCKS = 5000;
const LONGEST_WORD = 5000;
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){16}|^(?: {100,}|\t{25,})[-*+>\d]/m;

/** Markdown parsers take quadratic time on deep nesting and on many unmatched marks. Such text is shown plain. */
export function isSlowToRender(text: string): boolean {
  if (text.length > MOST_CHARS || text.split("|", MOST_CELLS + 1).length > MOST_CELLS) return true;
  if (DEEP_NESTING.test(text) || text.split(/[\s\u2e80-\uffff]+/).some((word) => word.length > LONGEST_WORD))
    return true;
  const blocks = text.split(/\n(?:\n|(?=[-*] |#|\|))/);
  return (
    blocks.length > MOST_BLOCKS ||
    blocks.some((block) => block.replace(/[^[\]*_~`<]+/g, "").length > MOST_MARKS_PER_BLOCK)
  );
}
