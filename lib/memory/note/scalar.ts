// One YAML value, read and written by hand, so that a save can replace it and nothing around it.

export type ScalarStyle = "plain" | "single" | "double" | "block";

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  b: "\b",
  f: "\f",
  v: "\v",
  "0": "\0",
  e: "\x1b",
  N: "\x85",
  _: "\xa0",
  L: "\u2028",
  P: "\u2029",
};

/** YAML joins wrapped lines with a space; each blank line is a line break. */
export function foldLines(raw: string): string {
  if (!raw.includes("\n")) return raw;
  const lines = raw.split("\n").map((line) => line.trim());
  return lines.join("\n").replace(/\n+/g, (breaks) => (breaks.length === 1 ? " " : breaks.slice(1)));
}

function unescapeDouble(raw: string): string {
  return raw.replace(
    /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|x[\da-fA-F]{2}|.)/g,
    (whole, code: string) => {
      if (code.length > 1) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
      return ESCAPES[code] ?? ('"\\/ '.includes(code) ? code : whole);
    },
  );
}

/** A quoted value followed by nothing but a comment; null for anything else, such as `"ship it" means tag`. */
export function readQuoted(raw: string): { value: string; length: number; style: ScalarStyle } | null {
  const quote = raw[0];
  if (quote !== '"' && quote !== "'") return null;
  for (let i = 1; i < raw.length; i++) {
    if (quote === '"' ? raw[i] === "\\" : raw[i] === "'" && raw[i + 1] === "'") i++;
    else if (raw[i] === quote) {
      if (i + 1 < raw.length && !/^\s+#/.test(raw.slice(i + 1))) return null;
      const inner = foldLines(raw.slice(1, i));
      if (quote === "'") return { value: inner.replaceAll("''", "'"), length: i + 1, style: "single" };
      return { value: unescapeDouble(inner), length: i + 1, style: "double" };
    }
  }
  return null;
}

/** A `|` or `>` value; null for anything else. */
export function readBlock(raw: string): string | null {
  const header = /^([|>])[+\-\d]{0,2}(?:[ \t]+#.*|[ \t]*)(?:\n|$)/.exec(raw);
  if (!header) return null;
  const body = raw.slice(header[0].length);
  const indent = /^ */.exec(body)?.[0].length ?? 0;
  const lines = body.split("\n").map((line) => (line.slice(0, indent).trim() ? line : line.slice(indent)));
  if (header[1] === "|") return lines.join("\n");
  // `>` joins only lines that are not indented further.
  const fold = (_: string, line: string, blanks: string) => line + (blanks || " ");
  return lines
    .join("\n")
    .replace(/(?<![^\n])([^ \t\n][^\n]*)\n(\n*)(?=[^ \t\n])/g, fold)
    .trim();
}

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

export const NOT_TEXT_IN_YAML = /^(?:true|false|null|yes|no|on|off|y|n)$/i;

/** True when every YAML reader gives this very text back, unquoted. */
export function isPlainSafe(value: string): boolean {
  if (!/^[\p{L}(/]/u.test(value) || value !== value.trim() || UNPRINTABLE.test(value)) return false;
  return !/:(?:\s|$)|\s#|---/.test(value) && !NOT_TEXT_IN_YAML.test(value);
}

/** Writes a value in the style the file already used for it, when that style can hold it. */
export function writeScalar(value: string, style: ScalarStyle): string {
  if (style === "single" && !UNPRINTABLE.test(value) && !value.includes("---")) {
    return `'${value.replaceAll("'", "''")}'`;
  }
  const isTimestamp = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/.test(value);
  if (style !== "double" && (isTimestamp || isPlainSafe(value))) return value;
  return (
    JSON.stringify(value)
      .replace(new RegExp(UNPRINTABLE, "gu"), (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)
      // A reader that looks for the closing fence anywhere in a line would end the frontmatter here.
      .replaceAll("---", "--\\u002d")
  );
}
