import { deleteFix } from "@/lib/audit/fixes";
import type { Rule } from "@/lib/audit/rule";
import { isEmpty, isMarkdown } from "@/lib/audit/shared/note-kinds";
import { plural } from "@/lib/memory/text/words";

export const emptyNote: Rule = {
  id: "empty-note",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note is", "notes are")} empty`,
  why: "Claude spends a step opening it and learns nothing.",
  folder: (folder) =>
    folder.notes
      .filter((note) => isMarkdown(note) && isEmpty(note))
      .map(({ file, path, description }) => ({
        file,
        // A file that no entry leads to, such as an empty inbox, costs Claude nothing.
        severity: !description && folder.index?.text.includes(path) ? "warning" : "info",
        message: description ? "Has a description and no text." : "Has no text.",
        fixes: [deleteFix(folder, path)],
      })),
};
