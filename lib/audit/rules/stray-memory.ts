import { basename } from "node:path";
import type { Report, Rule } from "@/lib/audit/rule";
import { holdsMemory } from "@/lib/audit/shared/note-kinds";
import { findFolder } from "@/lib/memory/lookup";
import { plural } from "@/lib/memory/text/words";

export const strayMemory: Rule = {
  id: "stray-memory",
  severity: "warning",
  heading: (count) => `${plural(count, "global memory folder never loads", "global memory folders never load")}`,
  why: "Claude Code has no global memory. What should hold everywhere goes in your own CLAUDE.md.",
  model: (model) =>
    model.configDirs.flatMap(({ path, strayFolderId }): Report[] => {
      const folder = findFolder(model, strayFolderId);
      if (!folder || !holdsMemory(folder)) return [];
      const name = `${basename(path)}/memory`;
      return [{ file: folder.path, message: `Claude never loads the notes in ${name}.` }];
    }),
};
