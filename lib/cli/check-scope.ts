import { basename } from "node:path";
import type { Finding } from "@/lib/audit/finding";
import type { Environment } from "@/lib/disk/environment";
import { isDirectory, realPath } from "@/lib/disk/files/look";
import { startScan } from "@/lib/disk/model/read-model";
import { checkoutRoot, projectRoot } from "@/lib/disk/repository";
import { State } from "@/lib/disk/state/state";
import { possibleSlugs } from "@/lib/disk/system/system";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import type { Folder, Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

/** `dir` as a memory folder, else as a project (a sub-folder or worktree of one, or its path from before it moved). */
function scopeOf(model: Model, dir: string) {
  const real = realPath(dir);
  const folder = model.folders.find(({ path }) => path === real);
  const root = isDirectory(dir) ? projectRoot(dir) : real;
  const projects = model.projects.filter(
    (project) =>
      project.root === root ||
      project.path === real ||
      (!project.root && project.slugDirs.some((slugDir) => possibleSlugs(real).includes(basename(slugDir)))),
  );
  return { folder, projectIds: new Set(projects.map(({ id }) => id)) };
}

/** The checkout that holds the working directory, else that directory itself. */
export function repositoryHere(): string {
  const dir = realPath(process.cwd());
  return checkoutRoot(dir) ?? dir;
}

/** Whether there is nothing to look at but the repository here, as in CI: no config directory, and no folder elsewhere. */
export function hasOnlyRepository(env: Environment): boolean {
  const { configDirs, folders } = startScan(env, new State(env.stateDir)).env;
  return !configDirs.some(isDirectory) && folders.every((folder) => isInside(repositoryHere(), realPath(folder)));
}

/** A workspace that knows `dir`, even when Claude has never run there, as in a fresh clone with agent memory. */
export function openFor(env: Environment, dir: string | null, workDirs: string[] = []): Workspace {
  const workspace = new Workspace(dir === null ? env : { ...env, projects: [dir, ...workDirs] });
  if (dir === null) return workspace;
  const { folder, projectIds } = scopeOf(workspace.model, dir);
  if (!folder && !projectIds.size) throw new UserError("not-found", `${dir} is not a directory.`);
  return workspace;
}

export function holding(model: Model, dir: string): (folder: Folder) => boolean {
  const { folder, projectIds } = scopeOf(model, dir);
  return ({ id, projectId, alsoUsedBy }) =>
    folder ? id === folder.id : [projectId ?? "", ...alsoUsedBy].some((user) => projectIds.has(user));
}

/** The ids of the folder, or else of the projects, that `dir` stands for. */
export function idsOf(model: Model, dir: string): Set<string> {
  const { folder, projectIds } = scopeOf(model, dir);
  return folder ? new Set([folder.id]) : projectIds;
}

export function concerning(model: Model, dir: string): (finding: Finding) => boolean {
  const { folder, projectIds } = scopeOf(model, dir);
  return (finding) => (folder ? finding.folderId === folder.id : finding.projectIds.some((id) => projectIds.has(id)));
}
