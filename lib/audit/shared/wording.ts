import type { Entry } from "@/lib/memory/index/entries";
import { plainText, shorten } from "@/lib/memory/text/words";

export const quote = (text: string, length = 60) => `“${shorten(plainText(text), length)}”`;

export const entryTitle = (entry: Entry) => quote(entry.pointer?.link.label ?? entry.text, 50);

/** "a, b, c and 4 more". */
export function listSome(items: string[], shown = 3): string {
  const named = items.length > shown ? [...items.slice(0, shown), `${items.length - shown} more`] : items;
  return named.length > 1 ? `${named.slice(0, -1).join(", ")} and ${named.at(-1)}` : named.join("");
}
