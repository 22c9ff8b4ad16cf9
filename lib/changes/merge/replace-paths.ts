import { escapeRegExp } from "@/lib/memory/text/words";

export interface PathChange {
  from: string;
  to: string;
}

/** Replaces whole paths, and paths under them: `/code/app` is in `/code/app/src`, but not in `/code/app-old`. */
export function replacePaths(text: string, changes: PathChange[]): string {
  const present = changes.filter(({ from }) => from.length > 1 && text.includes(from));
  if (!present.length) return text;
  const longestFirst = present.map(({ from }) => from).sort((a, b) => b.length - a.length);
  const choices = longestFirst.map((from) => escapeRegExp(from)).join("|");
  const pattern = new RegExp(`(?<![\\w.~-])(?:${choices})(?!\\.?[\\p{L}\\p{N}_-])`, "gu");
  return text.replace(pattern, (found) => present.find(({ from }) => from === found)?.to ?? found);
}
