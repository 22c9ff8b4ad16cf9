import { isDeepStrictEqual } from "node:util";
import { SYNCED_BEFORE } from "@/lib/disk/backup/synced-before";
import { discover } from "@/lib/disk/discovery/discover";
import { REMEMBERED_PATHS } from "@/lib/disk/discovery/find-projects";
import type { Environment } from "@/lib/disk/environment";
import type { State } from "@/lib/disk/state/state";
import { trustedPaths } from "@/lib/disk/trust";
import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Folder, FolderUse, Model, Project } from "@/lib/memory/model";
import type { Steps } from "@/lib/memory/util/steps";
import { folderUses } from "./folder-uses";
import { outlineFolder, readFolder, readFolderInSteps } from "./read-folder";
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

function* discoverAndRemember(env: Environment, state: State, previous?: Model) {
  const remembered = state.read(REMEMBERED_PATHS);
  const before = JSON.stringify(remembered);
  const scan = startScan(env, state, previous);
  const found = yield* discover(scan, remembered, state.read(SYNCED_BEFORE));
  try {
    if (JSON.stringify(remembered) !== before) state.write(REMEMBERED_PATHS, remembered);
  } catch {
    // Looking works without a state directory.
  }
  return { scan, found };
}

/** Finds everything again. Whatever has not changed keeps its object; with `restat` off, known folders are not looked into. */
export function* readModel(env: Environment, state: State, previous?: Model, { restat = true } = {}): Steps<Model> {
  const { scan, found } = yield* discoverAndRemember(env, state, previous);
  const projects: Project[] = [];
  for (const project of found.projects) {
    const old = previous && findProject(previous, project.id);
    projects.push(old && isDeepStrictEqual(old, project) ? old : project);
    yield;
  }
  const read: Folder[] = [];
  for (const source of found.sources) {
    const old = previous && findFolder(previous, source.id);
    if (!restat && old?.exists && isDeepStrictEqual({ ...old, ...source }, old)) read.push(old);
    else read.push(yield* readFolderInSteps({ ...source, use: old?.use }, old?.kind === source.kind ? old : undefined));
    yield;
  }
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

/** Every project, folder and index, with the notes counted but not read. It is for showing, never for planning. */
export interface Outline {
  withoutNotes: Model;
  /** By the folder's id. */
  noteCounts: Map<string, number>;
  noteTotal: number;
}

export function* readOutline(env: Environment, state: State): Steps<Outline> {
  const { scan, found } = yield* discoverAndRemember(env, state);
  const noteCounts = new Map<string, number>();
  const folders: Folder[] = [];
  let noteTotal = 0;
  for (const source of found.sources) {
    const { folder, noteCount } = outlineFolder(source);
    folders.push(folder);
    noteCounts.set(folder.id, noteCount);
    noteTotal += noteCount;
    yield;
  }
  const model = { home: env.home, configDirs: found.configDirs, projects: found.projects, folders };
  const useOf = folderUses(scan, model);
  // An index that turns out to be imported is measured again, and `withUse` would read the notes along with it.
  const used = folders.map((folder) => {
    const use = useOf(folder);
    return use === "imported" ? outlineFolder({ ...folder, use }).folder : { ...folder, use };
  });
  return { withoutNotes: { ...model, folders: used }, noteCounts, noteTotal };
}

/** Makes the whole model of an outline. `onFolder` is told of each folder as soon as it is read. */
export function* readNotes({ withoutNotes }: Outline, onFolder: (folder: Folder) => void): Steps<Model> {
  const folders: Folder[] = [];
  for (const outlined of withoutNotes.folders) {
    const folder = yield* readFolderInSteps(outlined, outlined);
    folders.push(folder);
    onFolder(folder);
    yield;
  }
  return { ...withoutNotes, folders };
}
