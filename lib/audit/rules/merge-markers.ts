import type { Report, Rule } from "@/lib/audit/rule";
import { maskFences } from "@/lib/memory/markdown/code-mask";
import type { TextFile } from "@/lib/memory/model";
import { lineAt } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

function check({ file, text }: TextFile): Report[] {
  if (!text.includes("<<<<<<<")) return [];
  const prose = maskFences(text);
  const start = prose.search(/^<{7}(?: |$)/m);
  if (start === -1 || !/^>{7}(?: |$)/m.test(prose.slice(start))) return [];
  return [{ file, line: lineAt(text, start), message: "Holds the markers of an unfinished merge." }];
}

export const mergeMarkers: Rule = {
  id: "merge-markers",
  severity: "error",
  inReview: "doubt",
  heading: (count) => `${plural(count, "file holds", "files hold")} an unfinished merge`,
  why: "Claude reads both sides of the conflict and cannot tell which one holds.",
  question: "Resolve the conflict, and ask me where the two sides disagree.",
  note: check,
  folder: ({ index }) => (index ? check(index) : []),
  instructions: check,
};
