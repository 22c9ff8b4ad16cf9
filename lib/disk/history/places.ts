import { dirname } from "node:path";
import { isDirectory, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import type { StateFile } from "@/lib/disk/state/state";
import { filesOf, findProject } from "@/lib/memory/lookup";
import type { Folder, Model, TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";

/** A config directory, project or folder that we have looked at before. */
interface KnownPlace {
  /** When we first did, in epoch milliseconds. */
  since: number;
  /** While this directory is missing, the place is out of reach and not deleted. */
  anchor: string;
  /** Where its disk was mounted. */
  mount: string;
}

export type Places = Record<string, KnownPlace | undefined>;
export const PLACES: StateFile<Places> = {
  name: "history/places.json",
  empty: {},
  keeps: (place: Partial<KnownPlace> | null) =>
    typeof place?.since === "number" && typeof place.anchor === "string" && typeof place.mount === "string",
};

export interface FileInView {
  source: TextFile;
  /** If we knew one of these places, the file is new in it. */
  homes: string[];
  /** A project holds files that only come into view later, so there the file must be recent too. */
  owner: string | null;
}

/** Every file that the model holds, by real path, and the anchor of every place; or `only` those of some folders. */
export function viewOf(model: Model, only: Folder[] | null) {
  const files = new Map<string, FileInView>();
  const anchors = new Map<string, string>();
  const add = (sources: TextFile[], homes: string[], owner: string | null) => {
    for (const source of sources) if (!files.has(source.realFile)) files.set(source.realFile, { source, homes, owner });
  };
  const configs = realConfigDirs(model.configDirs);
  for (const { path, instructions } of only ? [] : model.configDirs) add(instructions, [], configs.get(path) ?? null);
  for (const config of configs.values()) anchors.set(config, dirname(config));
  for (const { root, instructions } of only ? [] : model.projects) {
    if (root) anchors.set(root, root);
    add(instructions, [], root);
  }
  for (const folder of (only ?? model.folders).filter(({ trusted }) => trusted)) {
    const config = [...configs.values()].find((dir) => isInside(dir, folder.path));
    const root = findProject(model, folder.projectId)?.root ?? null;
    const workDir = folder.agent?.workDir;
    const isInWorkDir = workDir && isInside(workDir, folder.path);
    anchors.set(folder.path, config ? dirname(config) : isInWorkDir ? workDir : dirname(folder.path));
    add(filesOf(folder), config ? [folder.path, config] : [folder.path], root);
  }
  return { files, anchors };
}

const realConfigDirs = memoize((dirs: Model["configDirs"]) => new Map(dirs.map(({ path }) => [path, realPath(path)])));

/** For a file never seen before: was it made since we last looked, or has it only come into view? */
export const isCreated = (places: Places, { source, homes, owner }: FileInView) =>
  homes.some((home) => places[home]) || source.mtimeMs > (places[owner ?? ""]?.since ?? Number.POSITIVE_INFINITY);

function isMountPoint(dir: string): boolean {
  const device = statOf(dir)?.dev;
  return device !== undefined && (dirname(dir) === dir || device !== statOf(dirname(dir))?.dev);
}

export const newPlace = (path: string, anchor: string, since: number): KnownPlace => ({
  since,
  anchor,
  mount: selfAndParents(path).find(isMountPoint) ?? path,
});

/** For a file that is not there: would we see it if it were? Not on an unmounted drive or in a moved repository. */
export function isWithinReach(places: Places, file: string): boolean {
  const place = places[selfAndParents(file).find((dir) => places[dir]) ?? ""];
  return place ? isDirectory(place.anchor) && isMountPoint(place.mount) : isDirectory(dirname(file));
}

/** When history began: what happened before is the past, and not news. */
export const firstLook = (places: Places) =>
  Object.values(places).reduce((first, place) => Math.min(first, place?.since ?? first), Number.POSITIVE_INFINITY);
