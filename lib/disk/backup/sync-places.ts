import { basename, dirname, join } from "node:path";
import { isDirectory, realPath, subDirs } from "@/lib/disk/files/look";
import { findFolder } from "@/lib/memory/lookup";
import type { Model, Project } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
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
  const existing = base === null ? [] : subDirs(base);
  // Another machine may have two projects of one name, and so have used the longer one.
  const longName = ({ name, displayPath }: Project) => portableName(`${basename(dirname(displayPath))}-${name}`);
  const spokenFor = new Set(projects.flatMap((project) => [portableName(project.name), longName(project)]));
  const unclaimed = existing.filter((dir) => !taken.has(dir.toLowerCase()) && !spokenFor.has(dir));

  return projects.map((project) => {
    const { id, name, displayPath: path } = project;
    const syncedIn = syncedDirOf(project);
    const isAlone = namesakes.get(name)?.length === 1;
    const own = !isAlone || existing.includes(longName(project)) ? longName(project) : portableName(name);
    // The other machine's longer name starts with its own parent directory, which need not be ours.
    const fits = (dir: string) => dir.toLowerCase().endsWith(`-${portableName(name).toLowerCase()}`);
    const alike = existing.includes(own) ? [] : unclaimed.filter(fits);
    const wanted = (isAlone && alike.length === 1 ? alike[0] : undefined) ?? own;
    const subFolder = syncedIn && isInBase(syncedIn) ? basename(syncedIn) : claimName(taken, wanted);
    const folder = findFolder(model, project.loadsFolderId);
    return {
      id,
      name,
      path,
      syncedIn,
      subFolder,
      alike,
      notes: folder?.notes.length ?? 0,
      hasIndex: Boolean(folder?.index),
    };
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
