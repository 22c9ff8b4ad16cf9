import type { Report } from "@/lib/audit/rule";
import type { MemorySettings, Model, Project } from "@/lib/memory/model";

/** Checks each project, and reports a fault in a file that several share once, for all of them. */
export function acrossProjects(
  model: Model,
  check: (project: Project) => Report[],
  everywhere: Report[] = [],
): Report[] {
  const keyOf = ({ file, line, message }: Report) => `${file}\0${line}\0${message}`;
  const reports = new Map(everywhere.map((report) => [keyOf(report), { ...report, projectIds: [] as string[] }]));
  for (const project of model.projects.filter(({ leftover }) => !leftover)) {
    for (const report of check(project)) {
      if (!reports.has(keyOf(report))) reports.set(keyOf(report), { ...report, projectIds: [] });
      reports.get(keyOf(report))?.projectIds.push(project.id);
    }
  }
  return [...reports.values()];
}

/** The same for settings, which hold in a config directory even when it has no project. */
export const settingsInUse = (model: Model, check: (settings: MemorySettings) => Report[]) =>
  acrossProjects(
    model,
    ({ settings }) => check(settings),
    model.configDirs.flatMap(({ settings }) => check(settings)),
  );
