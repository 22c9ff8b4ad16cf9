import { join } from "node:path";
import { pairFixes } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { hasFile, originalOf } from "@/lib/audit/shared/note-kinds";
import { plural } from "@/lib/memory/text/words";

export const conflictCopy: Rule = {
  id: "conflict-copy",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "conflict copy was", "conflict copies were")} left by a sync tool`,
  why: "Two machines changed one file. Claude reads one version, and what the other learned is lost on it.",
  question: "Combine the two versions into the original, and tell me where they disagree.",
  folder: (folder) =>
    folder.notes.flatMap((note): Report[] => {
      const original = note.problem ? null : originalOf(folder, note);
      if (!original) return [];
      const { file, path } = note;
      if (!hasFile(folder, original)) return [{ file, message: `A conflict copy of ${original}, which is gone.` }];
      const other = { file: join(folder.path, original) };
      return [{ file, message: `A conflict copy of ${original}.`, other, fixes: pairFixes(folder, original, path) }];
    }),
};
