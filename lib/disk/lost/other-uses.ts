// Ways in which Claude may still get a folder that no project loads at its root.
import { join } from "node:path";
import { installedPlugins } from "@/lib/disk/client/plugins";
import { readSettings } from "@/lib/disk/client/settings";
import { realPath } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot } from "@/lib/disk/repository";
import { dashed } from "@/lib/memory/client/slug";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, InstructionFile, Model } from "@/lib/memory/model";
import { baseName, isInside, withTilde } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";
import { type Diagnosis, liveProjects } from "./causes";

const importedFiles = memoize(({ configDirs, projects }: Model) => {
  const files = [...configDirs, ...projects].flatMap(({ instructions }) => instructions);
  return [...new Map(files.flatMap((file) => (file.importedBy ? [[file.realFile, file] as const] : []))).values()];
});

/** A file of this folder that an instruction file imports. */
export const importFrom = (model: Model, folder: Folder): InstructionFile | undefined =>
  importedFiles(model).find(({ realFile }) => isInside(folder.path, realFile));

/** Why a folder that looks lost may be loaded all the same; null if nothing suggests that. */
export function otherUse(scan: Scan, model: Model, folder: Folder, diagnosis: Diagnosis): string | null {
  const imported = importFrom(model, folder);
  if (imported?.importedBy) {
    return `${withTilde(imported.importedBy, model.home)} imports its ${baseName(imported.file)}, so Claude may still get that.`;
  }
  const setting = subFolderRedirects(scan, model).get(folder.path);
  if (setting)
    return `${withTilde(setting, model.home)} names it, so Claude loads it when it starts in that directory.`;
  if (diagnosis.cause === "shadowed") return useBelowRoot(scan, model, folder);
  return diagnosis.isUndefinedAgent ? unseenAgent(scan, folder) : null;
}

/** The settings file that names a folder, by the folder, for each worktree or sub-folder in which Claude has run. */
const subFolderRedirects = (scan: Scan, model: Model) =>
  scan.once("sub-folder redirects", () => {
    const redirects = liveProjects(model).flatMap(({ configDir, root, workDirs }) =>
      workDirs.flatMap((dir) => readSettings(scan, configDir, { dir, root }).redirect ?? []),
    );
    return new Map(redirects.map(({ dir, file }) => [realPath(dir), file]));
  });

function useBelowRoot(scan: Scan, model: Model, folder: Folder): string | null {
  const project = findProject(model, folder.projectId);
  // Outside a repository, a sub-folder has a memory of its own.
  if (!project?.root || !checkoutRoot(project.root)) return null;
  const { root, configDir } = project;
  const { redirect } = readSettings(scan, configDir, { dir: join(root, "any sub-folder"), root });
  return redirect ? null : "The setting does not reach the project's sub-folders: started in one, Claude loads this.";
}

function unseenAgent(scan: Scan, { agent, configDir }: Folder): string | null {
  if (!agent || !configDir) return null;
  const plugin = installedPlugins(scan, configDir).find(({ name }) =>
    dashed(agent.name).startsWith(`${dashed(name)}-`),
  );
  if (plugin) return `It is named after the plugin ${plugin.name}, which is installed and may be turned on again.`;
  return agent.scope === "user"
    ? "Any project may define its agent, also one in a container or on another branch."
    : null;
}
