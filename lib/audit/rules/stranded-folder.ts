import { holdsMemory } from "@/lib/audit/note-kinds";
import type { Report, Rule } from "@/lib/audit/rule";
import { findProject } from "@/lib/memory/lookup";
import { plural } from "@/lib/memory/words";

export const strandedFolder: Rule = {
  id: "stranded-folder",
  severity: "warning",
  inReview: "lost",
  heading: (count) => `${plural(count, "memory folder no longer loads", "memory folders no longer load")}`,
  why: "Claude loads one folder for a project. What it learned in any other is lost on it until the two are merged.",
  model(model) {
    const loaded = new Set(model.projects.map(({ loadsFolderId }) => loadsFolderId));
    return model.folders.flatMap((folder): Report[] => {
      const project = findProject(model, folder.projectId);
      if (folder.kind !== "project" || project?.status !== "present" || loaded.has(folder.id) || !holdsMemory(folder))
        return [];
      const instead = project.settings.redirect
        ? "the folder that autoMemoryDirectory names"
        : "the main repository's folder";
      return [{ file: folder.path, key: "", message: `Claude loads ${instead} in place of this one.` }];
    });
  },
};
