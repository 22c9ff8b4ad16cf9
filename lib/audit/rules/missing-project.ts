import type { Report, Rule } from "@/lib/audit/rule";
import { holdsMemory } from "@/lib/audit/shared/note-kinds";
import { findProject } from "@/lib/memory/lookup";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

export const missingProject: Rule = {
  id: "missing-project",
  severity: "warning",
  inReview: "lost",
  heading: (count) => `${plural(count, "project has", "projects have")} moved or gone, leaving memory behind`,
  why: "Memory is tied to a project's path. If the project moved, Claude started over there with none.",
  model: (model) =>
    model.folders.flatMap((folder): Report[] => {
      const project = findProject(model, folder.projectId);
      if (project?.status !== "missing" || folder.alsoUsedBy.length || !holdsMemory(folder)) return [];
      const effect = folder.use === "imported" ? "loads only where it is imported" : "loads nowhere";
      const message = `${withTilde(project.displayPath, model.home)} is no longer there, so its memory ${effect}.`;
      return [{ file: folder.path, key: "", message }];
    }),
};
