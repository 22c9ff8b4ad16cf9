import type { Fix } from "@/lib/audit/finding";
import type { Rule } from "@/lib/audit/rule";
import { doubtedIn, goneReports } from "@/lib/audit/shared/gone";
import { type Citation, respelt } from "@/lib/memory/citations";
import type { TextFile } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { replaceSpans } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

/** A choice, since git only guesses at a rename, and the words around the path may need to change too. */
function rewriteFixes({ file, version }: TextFile, doubted: Citation[]): Fix[] {
  const moved = doubted.filter(({ state }) => state === "moved");
  const count = new Set(moved.map(({ text }) => text)).size;
  if (!count) return [];
  const edits = moved.map((citation) => ({ start: citation.start, end: citation.end, text: respelt(citation) }));
  const fix: Fix = {
    kind: "choice",
    label: count > 1 ? "Update the paths" : "Update the path",
    apply(plan) {
      plan.expect(file, version);
      plan.edit(file, (text) => replaceSpans(text, edits));
      return `Update ${plural(count, "moved path")} in ${baseName(file)}`;
    },
  };
  return [fix];
}

export const gonePath: Rule = {
  id: "gone-path",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "file cites", "files cite")} a path that is gone`,
  why: "Claude will look for code where it no longer is, and the rest of the note may be as old.",
  question: "Find where that code went and check the rest against it. Update the file or propose deleting it.",
  file(source, { citations }, folder) {
    const doubted = doubtedIn(source, citations(source) ?? []).filter(({ kind }) => kind === "path");
    return goneReports(folder, source, doubted, rewriteFixes(source, doubted));
  },
};
