import { fitFix } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { entryTitle } from "@/lib/audit/shared/wording";
import { entriesOf } from "@/lib/memory/index/entries";
import { plural } from "@/lib/memory/text/words";

/** The advice is 200, but one real entry in twenty is over that and none the worse. */
const LONG = 300;

export const longEntry: Rule = {
  id: "long-entry",
  severity: "info",
  heading: (count) => `${plural(count, "entry is", "entries are")} longer than a line`,
  why: "The index loads in every conversation and has a fixed size. Detail costs nothing in a note.",
  folder(folder, context) {
    const { index } = folder;
    if (!index) return [];
    return entriesOf(index).flatMap((entry): Report[] => {
      const lines = entry.endLine - entry.line + 1;
      const spans = entry.pointer !== null && lines > 1;
      const isLong = lines === 1 && entry.text.length > (entry.pointer ? LONG : 2 * LONG);
      if (!spans && !isLong) return [];
      const size = spans ? `spans ${lines} lines` : `is ${plural(entry.text.length, "character")} long`;
      const fixes = spans ? [fitFix(folder, "choice", context)] : [];
      return [{ file: index.file, line: entry.line, message: `${entryTitle(entry)} ${size}.`, fixes }];
    });
  },
};
