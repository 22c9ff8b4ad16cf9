import { deleteFix, pairFixes } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { supersededIn } from "@/lib/audit/shared/supersession";
import { plural } from "@/lib/memory/text/words";

export const superseded: Rule = {
  id: "superseded",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note is", "notes are")} superseded`,
  why: "Claude can still open the old note, and may follow it without seeing the new one.",
  question: "Does the old note hold anything that is still true and is written nowhere else?",
  folder: (folder) =>
    [...supersededIn(folder)].map(([{ file, path }, { by, line }]): Report => {
      if (!by) return { file, line, key: "", message: "Says that it is superseded.", fixes: [deleteFix(folder, path)] };
      return {
        file,
        line,
        key: "",
        message: `Is superseded by ${by.path}.`,
        other: { file: by.file },
        fixes: pairFixes(folder, by.path, path).slice(0, 1),
      };
    }),
};
