import { basename, join } from "node:path";
import { agentMemoryRoot, readAgents } from "@/lib/disk/client/agents";
import { projectFolderSource, workDirOf } from "@/lib/disk/client/context";
import { readSettings, type WorkDir } from "@/lib/disk/client/settings";
import { followTrail } from "@/lib/disk/discovery/trail";
import { realPath } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import { startScan } from "@/lib/disk/model/read-model";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findFolder } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

export interface NewHome {
  folder: Folder;
  /** The directory that the user named. */
  dir: string;
  /** Reasons why the memory might not load there as they expect. */
  notices: string[];
}

/** A path that may exist only in a container is taken as written: this machine's links and repositories are not its own. */
export function placeToShare(dir: string, home: string): WorkDir {
  return followTrail(dir, home).status === "unknown" ? { dir, root: dir } : workDirOf(dir);
}

export function refuseOwnFolder({ configDirs }: Model, dir: string): void {
  if (configDirs.some(({ path }) => isInside(realPath(join(path, "projects")), realPath(dir)))) {
    throw new UserError("bad-request", `${dir} is one of Claude Code's own folders. Give the project's directory.`);
  }
}

export function refuseOverlap(source: Folder, target: Folder): void {
  if (isInside(source.path, target.path) || isInside(target.path, source.path)) {
    throw new UserError("bad-request", `${source.path} and ${target.path} lie one inside the other.`);
  }
}

/** The folder in which Claude, started in `place`, would find what `source` holds. */
export function newHomeFor({ env, state, model }: Workspace, source: Folder, place: WorkDir): NewHome {
  const scan = startScan(env, state, model);
  const configDir = source.configDir ?? scan.env.configDirs[0] ?? "";
  const settings = readSettings(scan, configDir, place);
  const notices = settings.disabledBy ? [`${settings.disabledBy} turns memory off there, so nothing will load.`] : [];

  let target = projectFolderSource(scan, configDir, place, settings);
  if (source.agent) {
    const { name, scope: own } = source.agent;
    const defined = readAgents(scan, configDir, place).find(({ folderName }) => folderName === name)?.scope;
    const scope = defined ?? own;
    const dir = join(agentMemoryRoot(scope, configDir, place.dir), name);
    target = folderSource(dir, "agent", { configDir, ...repositoryTrust(scan, configDir, place, dir) });
    if (!defined) notices.push(`No agent named "${name}" keeps memory there, so nothing will load until one does.`);
    if (scope === "project") notices.push(`${dir} is inside the repository, so the notes may get committed.`);
  } else if (settings.redirect) {
    notices.push(`${settings.redirect.file} sets autoMemoryDirectory, so the memory goes to ${settings.redirect.dir}.`);
  } else if (place.dir !== place.root) {
    notices.push(`${place.dir} belongs to the repository ${place.root}, so the memory goes to that.`);
  }
  const known = findFolder(model, target.id);
  const folder = readFolder({ ...target, name: known?.name ?? basename(place.root) }, known);
  return { folder, dir: place.dir, notices };
}
