import { fitFix } from "@/lib/audit/fixes";
import type { Rule } from "@/lib/audit/rule";
import { entryTitle, listSome } from "@/lib/audit/shared/wording";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { entriesOf } from "@/lib/memory/index/entries";
import { plural } from "@/lib/memory/text/words";

export const indexOverflow: Rule = {
  id: "index-overflow",
  severity: "error",
  inReview: "whole-index",
  heading: (count) => `${plural(count, "index is", "indexes are")} too long to load whole`,
  why: "Claude gets the first 200 lines or 25,000 characters of an index and nothing after them.",
  folder(folder, context) {
    const { index } = folder;
    const cutAt = index?.load.cutAt;
    // Read as UTF-8, a UTF-16 file measures double; its encoding is the fault to report.
    if (!index || !cutAt || index.encoding.startsWith("utf-16")) return [];
    const found = { file: index.file, line: cutAt, key: "", fixes: [fitFix(folder, "repair", context)] };
    const { cutColumn } = index.load;
    if (cutColumn) {
      const part = `Only the first ${plural(cutColumn, "character")} of line ${cutAt} load`;
      return [{ ...found, message: `${part}, and nothing after them.` }];
    }
    const past = entriesOf(index).filter((entry) => entry.endLine >= cutAt);
    const lost = past.filter((entry) => entry.kind !== "heading");
    // A section's heading says more than its first few facts.
    const titled = past.filter((entry) => entry.kind === "heading" || entry.pointer);
    const named = titled.length ? titled : lost;
    const limit = index.load.loadedLines < BUDGET.lines ? "the character limit" : "the line limit";
    const what = lost.length ? plural(lost.length, "entry never loads", "entries never load") : "The end never loads";
    const titles = [...named.slice(0, 3).map(entryTitle), ...(named.length > 3 ? ["all that follows"] : [])];
    const names = titles.length ? `, losing ${listSome(titles, titles.length)}` : "";
    const message = `${what}. Claude reaches ${limit} at line ${cutAt}${names}.`;
    return [{ ...found, message }];
  },
};
