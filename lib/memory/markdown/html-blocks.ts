import type { Span } from "@/lib/memory/text/text";

const BLOCK_TAGS =
  `address article aside base basefont blockquote body caption center col colgroup dd details dialog dir
  div dl dt fieldset figcaption figure footer form frame frameset h[1-6] head header hr html iframe legend li link main
  menu menuitem meta nav noframes ol optgroup option p param search section summary table tbody td tfoot th thead title
  tr track ul`.replace(/\s+/g, "|");
const BLOCK_TAG = new RegExp(`^</?(?:${BLOCK_TAGS})(?: |/?>|$)`, "i");
const LONE_TAG = /^<\/?[a-z][\w-]*(?: +[a-z:_][\w.:-]*(?: *= *(?:"[^"]*"|'[^']*'|[^\s"'=<>`]+))?){0,99} *\/?>[ \t]*$/i;

/** For a line that opens a block of HTML, what the block's last line matches. */
export function htmlBlockEnd(line: string): RegExp | null {
  const tag = line.replace(/^ +/, "");
  if (!tag.startsWith("<")) return null;
  if (tag.startsWith("<!--")) return /-->/;
  if (/^<(?:script|pre|style|textarea)(?:[\s>]|$)/i.test(tag)) return /<\/(?:script|pre|style|textarea)>/i;
  return BLOCK_TAG.test(tag) || LONE_TAG.test(tag) ? /^[ \t]*$/ : null;
}

export const interruptsAsHtml = (line: string) =>
  /^<(?:script|pre|style|textarea|!--)/.test(line) || BLOCK_TAG.test(line);

/** The closed comments in a text. */
export function commentsIn(text: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf("<!--"); start !== -1; ) {
    const close = text.indexOf("-->", start + 4);
    if (close === -1) break;
    spans.push({ start, end: close + 3 });
    start = text.indexOf("<!--", close + 3);
  }
  return spans;
}
