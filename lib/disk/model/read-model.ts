import { isDeepStrictEqual } from "node:util";
import { SYNCED_BEFORE } from "@/lib/disk/backup/synced-before";
import { discover } from "@/lib/disk/discovery/discover";
import { REMEMBERED_PATHS } from "@/lib/disk/discovery/find-projects";
import type { Environment } from "@/lib/disk/environment";
import type { State } from "@/lib/disk/state/state";
import { trustedPaths } from "@/lib/disk/trust";
import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Folder, FolderUse, Model } from "@/lib/memory/model";
import { folderUses } from "./folder-uses";
import { readFolder } from "./read-folder";
import { Scan } from "./scan";

/** Config directories and folders that the user added in the dashboard. */
export const ADDED_SOURCES = {
  name: "sources.json",
  empty: [] as { kind: "config" | "folder"; path: string }[],
  keeps: (source: { path?: unknown } | null) => typeof source?.path === "string",
};

export function startScan(flags: Environment, state: State, previous?: Model): Scan {
  const added = (kind: string) =>
    state.read(ADDED_SOURCES).flatMap((source) => (source.kind === kind ? source.path : []));
  const env = {
    ...flags,
    configDirs: [...new Set([...flags.configDirs, ...added("config")])],
    folders: [...new Set([...flags.folders, ...added("folder")])],
  };
  return new Scan(env, trustedPaths(env, state), previous);
}

/** `next`, or the old list itself when every item is the same object. */
export const keepIfSame = <T>(old: T[] | undefined, next: T[]) =>
  old?.length === next.length && next.every((item, i) => item === old[i]) ? old : next;

function withUse(folder: Folder, use: FolderUse): Folder {
  if (folder.use === use) return folder;
  // An imported index is not cut, so it is measured again.
  return use === "imported" || folder.use === "imported" ? readFolder({ ...folder, use }, folder) : { ...folder, use };
}

/** Finds everything again. Whatever has not changed keeps its object; with `restat` off, known folders are not looked into. */
export function readModel(env: Environment, state: State, previous?: Model, { restat = true } = {}): Model {
  const remembered = state.read(REMEMBERED_PATHS);
  const before = JSON.stringify(remembered);
  const scan = startScan(env, state, previous);
  const found = discover(scan, remembered, state.read(SYNCED_BEFORE));
  try {
    if (JSON.stringify(remembered) !== before) state.write(REMEMBERED_PATHS, remembered);
  } catch {
    // Looking works without a state directory.
  }

  const projects = found.projects.map((project) => {
    const old = previous && findProject(previous, project.id);
    return old && isDeepStrictEqual(old, project) ? old : project;
  });
  const read = found.sources.map((source) => {
    const old = previous && findFolder(previous, source.id);
    const isSameSource = old?.exists && isDeepStrictEqual({ ...old, ...source }, old);
    return isSameSource && !restat
      ? old
      : readFolder({ ...source, use: old?.use }, old?.kind === source.kind ? old : undefined);
  });
  const useOf = folderUses(scan, { home: env.home, configDirs: found.configDirs, projects, folders: read });
  const folders = read.map((folder) => withUse(folder, useOf(folder)));
  return {
    home: env.home,
    configDirs:
      previous && isDeepStrictEqual(previous.configDirs, found.configDirs) ? previous.configDirs : found.configDirs,
    projects: keepIfSame(previous?.projects, projects),
    folders: keepIfSame(previous?.folders, folders),
  };
}
