import { basename, dirname, join } from "node:path";
import { isDirectory, realPath, subDirs } from "@/lib/disk/look";
import { groupBy } from "@/lib/memory/group-by";
import { findFolder } from "@/lib/memory/lookup";
import type { Model, Project } from "@/lib/memory/model";
import { claimName, portableName } from "./entry-name";

const CARRIED = /^(?:Dropbox|Sync|Syncthing|Nextcloud|OneDrive.*|Google Drive|iCloudDrive)$/;

/** Null for a project that is not on this machine. */
export const localSettingsOf = ({ root, leftover }: Project) =>
  root && !leftover ? join(root, ".claude", "settings.local.json") : null;

/** The folder that a project's own local settings name, if they name one. */
function syncedDirOf(project: Project): string | null {
  const { redirect } = project.settings;
  return redirect && redirect.file === localSettingsOf(project) ? redirect.dir : null;
}

/** Each project on this machine, with the sub-folder of `base` that it would get. No two get the same. */
export function syncCandidates(model: Model, base: string | null) {
  const projects = model.projects.filter(localSettingsOf).sort((a, b) => a.displayPath.localeCompare(b.displayPath));
  const inUse = projects.flatMap((project) => syncedDirOf(project) ?? []);
  const isInBase = (dir: string) => base !== null && realPath(dirname(dir)) === realPath(base);
  const taken = new Set(inUse.filter(isInBase).map((dir) => basename(dir).toLowerCase()));
  const namesakes = groupBy(projects, ({ name }) => name);

  return projects.map((project) => {
    const { id, name, displayPath: path } = project;
    const syncedIn = syncedDirOf(project);
    // Another machine may have two projects of this name, and so have used the longer one.
    const long = portableName(`${basename(dirname(path))}-${name}`);
    const isLong = namesakes.get(name)?.length !== 1 || (base !== null && isDirectory(join(base, long)));
    const wanted = isLong ? long : portableName(name);
    const subFolder = syncedIn && isInBase(syncedIn) ? basename(syncedIn) : claimName(taken, wanted);
    const folder = findFolder(model, project.loadsFolderId);
    return { id, name, path, syncedIn, subFolder, notes: folder?.notes.length ?? 0, hasIndex: Boolean(folder?.index) };
  });
}

/** Where a synced folder might go: beside the ones in use, then in whatever sync tool has a directory in the home. */
export function suggestBases({ projects, home }: Model): string[] {
  const inUse = projects.flatMap((project) => syncedDirOf(project) ?? []).map(dirname);
  const carried = [
    ...subDirs(home).flatMap((name) => (CARRIED.test(name) ? join(home, name) : [])),
    ...subDirs(join(home, "Library", "CloudStorage")).map((name) => join(home, "Library", "CloudStorage", name)),
    join(home, "Library", "Mobile Documents", "com~apple~CloudDocs"),
  ];
  return [...new Set([...inUse, ...carried.filter(isDirectory).map((dir) => join(dir, "claude-memory"))])].slice(0, 5);
}
