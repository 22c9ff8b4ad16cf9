import { isAbsolute } from "node:path";
import { acrossProjects } from "@/lib/audit/across-projects";
import { holdsMemory } from "@/lib/audit/note-kinds";
import type { Report, Rule } from "@/lib/audit/rule";
import { findFolder } from "@/lib/memory/lookup";
import { plural } from "@/lib/memory/words";

export const memoryOff: Rule = {
  id: "memory-off",
  severity: "warning",
  heading: (count) => `Memory is switched off in ${plural(count, "place")}`,
  why: "Claude neither loads nor writes memory there.",
  model: (model) =>
    acrossProjects(model, ({ settings: { disabledBy }, configDir, loadsFolderId }): Report[] => {
      if (!disabledBy) return [];
      const [file, by] = isAbsolute(disabledBy) ? [disabledBy, "here"] : [configDir, `by ${disabledBy}`];
      const folder = findFolder(model, loadsFolderId);
      return folder && holdsMemory(folder)
        ? [{ file, message: `Memory is switched off ${by}, so notes that Claude wrote earlier do not load.` }]
        : [{ file, message: `Memory is switched off ${by}.`, severity: "info" }];
    }),
};
