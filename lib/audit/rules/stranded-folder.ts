import type { Report, Rule } from "@/lib/audit/rule";
import { holdsMemory } from "@/lib/audit/shared/note-kinds";
import { findProject } from "@/lib/memory/lookup";
import type { Project } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

function loadedInstead({ settings, path, root }: Project, home: string): string {
  if (settings.redirect) return "the folder that autoMemoryDirectory names";
  if (root && root !== path) return `the folder of ${withTilde(root, home)}`;
  return "the folder with today's spelling of the project's path";
}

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
      const mayLoad = loaded.has(folder.id) || folder.alsoUsedBy.length > 0;
      if (folder.kind !== "project" || project?.status !== "present" || mayLoad || !holdsMemory(folder)) return [];
      const instead = loadedInstead(project, model.home);
      return [{ file: folder.path, key: "", message: `Claude loads ${instead} in place of this one.` }];
    });
  },
};
