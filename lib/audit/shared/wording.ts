import type { Entry } from "@/lib/memory/index/entries";
import { plainText, shorten, withoutKeys } from "@/lib/memory/text/words";

export const quote = (text: string, length = 60) => `“${shorten(plainText(text), length)}”`;

/** For a sentence of any file. Cut short, a secret in it would no longer be known as one. */
export const quoteSentence = (text: string) => quote(withoutKeys(text), 120);

export const entryTitle = (entry: Entry) => quote(entry.pointer?.link.label ?? entry.text, 50);

/** "a, b, c and 4 more". */
export function listSome(items: string[], shown = 3): string {
  const named = items.length > shown ? [...items.slice(0, shown), `${items.length - shown} more`] : items;
  return named.length > 1 ? `${named.slice(0, -1).join(", ")} and ${named.at(-1)}` : named.join("");
}
