/** "1 note", "1,200 notes". */
export const plural = (count: number, one: string, many = `${one}s`) =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text
    .slice(0, length - 1)
    .replace(/[\ud800-\udbff]$/, "")
    .trimEnd()}…`;
}

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** Markdown reduced to the words a reader sees, for titles and list rows. */
export const plainText = (markdown: string) =>
  oneLine(
    markdown
      .slice(0, 2000)
      .replace(/\[([^[\]\n]*)\]\([^()\n]*\)/g, "$1")
      .replace(/^[ \t]*(?:#{1,6}|[-*+>]|\d+[.)]) +/gm, "")
      .replace(/^\|(.*)\|[ \t\r]*$/gm, (_, cells: string) =>
        /^[-:| ]+$/.test(cells)
          ? ""
          : `${cells
              .split("|")
              .map((cell) => cell.trim())
              .join(", ")};`,
      )
      .replace(/^```.*|\*\*|`/gm, ""),
  );

const KEY_LIKE = new RegExp(
  [
    /(?=[a-z]*\d)[a-z\d]{14}|[a-z\d]{24}|:\/\/[^/@]*:[^/]*@|(?:password|passwd|pwd|secret|token)\w{0,20}=./,
    // These tokens may be cut into short runs by dashes, dots and underscores.
    /(?:glpat-|xox[a-z]-|xapp-|gh[pousr]_|npm_|_pat_|_api_|AIza|SG\.|hooks\.slack)(?=\S*\d)\S{20}/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** For words that are copied into a name, a hook or a summary: a secret must not spread, least of all to an index. */
export const withoutKeys = (text: string) =>
  text.replace(/\S{12,}/g, (word) => {
    const isRandom = word.length >= 32 && [/\d/, /[a-z]/, /[A-Z]/].every((kind) => kind.test(word));
    return isRandom || KEY_LIKE.test(word.slice(0, 500)) ? "…" : word;
  });

/** About four characters a token in English, and one a character in CJK. */
export function estimateTokens(text: string): number {
  const wide = text.replace(/[^\u2e80-\ud7ff]+/g, "").length;
  return Math.ceil((text.length - wide) / 4) + wide;
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
