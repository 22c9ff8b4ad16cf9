import { fitFix } from "@/lib/audit/fixes";
import type { Rule } from "@/lib/audit/rule";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { plural } from "@/lib/memory/text/words";

const NEAR_CHARS = (BUDGET.chars * BUDGET.pruneLines) / BUDGET.lines;

export const indexNearLimit: Rule = {
  id: "index-near-limit",
  severity: "warning",
  inReview: "whole-index",
  heading: (count) => `${plural(count, "index is", "indexes are")} nearly full`,
  why: "From 160 lines Claude is told to prune the index, and it chooses what goes. Past the limit, the end is cut.",
  folder(folder, context) {
    if (!folder.index || folder.use === "imported") return [];
    const { lines, chars, cutAt } = folder.index.load;
    if (cutAt !== null || (lines < BUDGET.pruneLines && chars < NEAR_CHARS)) return [];
    const used =
      lines >= BUDGET.pruneLines ? `${lines} of ${BUDGET.lines} lines` : `${plural(chars, "character")} of 25,000`;
    const message = `The index is nearly full: it uses ${used}.`;
    return [{ file: folder.index.file, key: "", message, fixes: [fitFix(folder, "choice", context)] }];
  },
};
