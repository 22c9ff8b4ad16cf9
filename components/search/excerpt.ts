import { fold } from "@/lib/memory/fold";
import { plainText } from "@/lib/memory/words";

/** The matching line without its Markdown, unless the match is in that. A name is shown already, so its description stands in. */
export function readableExcerpt(line: string, terms: string[], description?: string): string {
  if (description && line.startsWith("name:")) return description;
  const plain = plainText(line.replace(/^description: /, ""));
  return terms.some((term) => fold(plain).includes(term)) ? plain : line;
}
