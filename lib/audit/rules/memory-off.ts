import { isAbsolute } from "node:path";
import type { Report, Rule } from "@/lib/audit/rule";
import { acrossProjects } from "@/lib/audit/shared/across-projects";
import { holdsMemory } from "@/lib/audit/shared/note-kinds";
import { loadedIn } from "@/lib/memory/client/what-loads";
import type { Folder, Project } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";

function silenced({ settings: { silencedBy }, configDir }: Project, folder: Folder): Report[] {
  if (!silencedBy || !holdsMemory(folder)) return [];
  const message = "CLAUDE_CODE_DISABLE_CLAUDE_MDS is set, so neither instruction files nor the memory index load.";
  return [{ file: isAbsolute(silencedBy) ? silencedBy : configDir, message }];
}

export const memoryOff: Rule = {
  id: "memory-off",
  severity: "warning",
  heading: (count) => `Memory is switched off in ${plural(count, "place")}`,
  why: "Claude neither loads nor writes memory there.",
  model: (model) =>
    acrossProjects(model, (project): Report[] => {
      const { configDir, settings } = project;
      const memory = loadedIn(model, project).memories.at(-1);
      if (!settings.disabledBy) return memory?.delivery === "silenced" ? silenced(project, memory.folder) : [];
      const { disabledBy } = settings;
      const [file, by] = isAbsolute(disabledBy) ? [disabledBy, "here"] : [configDir, `by ${disabledBy}`];
      return memory?.delivery === "memory-off" && holdsMemory(memory.folder)
        ? [{ file, message: `Memory is switched off ${by}, so notes that Claude wrote earlier do not load.` }]
        : [{ file, message: `Memory is switched off ${by}.`, severity: "info" }];
    }),
};
