import { matchSpans } from "@/lib/memory/text/fold";
import { plainText } from "@/lib/memory/text/words";

const LEAD_CHARS = 24;

/** The matching line without its Markdown, unless the match is in that. A name is shown already, so its description stands in. */
export function readableExcerpt(line: string, terms: string[], description?: string): string {
  if (description && line.startsWith("name:")) return description;
  const plain = plainText(line.replace(/^description: /, ""));
  return fromNearMatch(matchSpans(plain, terms).length ? plain : line, terms);
}

/** A row shows one line, which the match must be within. */
function fromNearMatch(text: string, terms: string[]): string {
  const before = text.slice(0, matchSpans(text, terms)[0]?.start ?? 0);
  const room = /[\u2e80-\ud7ff]/.test(before) ? LEAD_CHARS / 2 : LEAD_CHARS;
  if (before.length <= room) return text;
  return `…${before.slice(-room).replace(/^(?:\w*\s+|[\udc00-\udfff])/, "")}${text.slice(before.length)}`;
}
