import { accessSync, constants } from "node:fs";
import { basename, join } from "node:path";
import { workDirOf } from "@/lib/disk/client/context";
import { readInstructions } from "@/lib/disk/client/instructions";
import { readSettings } from "@/lib/disk/client/settings";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { idOf, isDirectory, lstatOf, subDirs } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { projectRoot, spellingIn } from "@/lib/disk/repository";
import type { State } from "@/lib/disk/state/state";
import { isSamePath, possibleSlugs } from "@/lib/disk/system/system";
import type { Project } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { append } from "@/lib/memory/util/group-by";
import type { Steps } from "@/lib/memory/util/steps";
import { knownPaths } from "./known-paths";
import { type Location, lineage, locate, slugKey } from "./locate";
import { followTrail } from "./trail";

/** Confirmed paths by slug directory. Transcripts expire, and with them the evidence. */
export const REMEMBERED_PATHS = { name: "paths.json", empty: {} as Record<string, string> };

/** A slug cannot be read back, and a path in a container leaves no other trace here until Claude has run there. */
export function rememberPath(state: State, slugDir: string, path: string): void {
  state.update(REMEMBERED_PATHS, (paths) => ({ ...paths, [slugDir]: path }));
}

/** The projects of one config directory. Adds each path it confirms to `remembered`. */
export function* findProjects(
  scan: Scan,
  configDir: string,
  remembered: Record<string, string>,
  synced: string[],
): Steps<Project[]> {
  const keys = knownPaths(configDir);
  const known = new Map<string, string[]>();
  for (const path of new Set([...keys, ...keys.flatMap(lineage)])) {
    for (const slug of possibleSlugs(path)) append(known, slugKey(slug), path);
  }

  const projects = new Map<string, Project>();
  const add = (key: string, { twins: _, ...location }: Location, root: string | null): Project => {
    const place = root && location.path ? { dir: location.path, root } : null;
    const settings = readSettings(scan, configDir, place);
    const project: Project = {
      ...location,
      id: idOf(`${configDir}\0${key}`),
      configDir,
      leftover: key !== root,
      slugDirs: [],
      root,
      workDirs: [],
      loadsFolderId: null,
      settings,
      ...(place
        ? readInstructions(scan, configDir, place, settings.excludes)
        : { instructions: [], missingImports: [] }),
    };
    projects.set(key, project);
    return project;
  };
  /** The project that a live directory belongs to: a worktree's or sub-folder's is the main repository. */
  const projectAt = (path: string, evidence: string[]): Project => {
    const { dir, root } = scan.once(`place ${path}`, () => workDirOf(path));
    const { checkout } = scan.env;
    const own = checkout && projectRoot(checkout) === root ? checkout : root;
    const location = { name: baseName(root), path: own, displayPath: root, status: "present" as const, twins: [] };
    const clues = dir === root ? evidence : [`Claude ran in ${dir}, which belongs to this repository.`];
    const project = projects.get(root) ?? add(root, { ...location, evidence: clues }, root);
    if (dir !== root && !project.workDirs.includes(dir)) project.workDirs.push(dir);
    return project;
  };

  for (const slug of subDirs(join(configDir, "projects"))) {
    yield;
    const slugDir = join(configDir, "projects", slug);
    const hasMemory = lstatOf(join(slugDir, "memory")) !== undefined || isClosed(slugDir);
    const clue = remembered[slugDir];
    const location = locate(scan, slugDir, {
      known,
      remembered: typeof clue === "string" ? clue : undefined,
      hasMemory,
    });
    if (location.path && hasMemory) remembered[slugDir] = location.path;

    const live = location.status === "present" && location.path ? projectAt(location.path, location.evidence) : null;
    for (const twin of location.twins) projectAt(twin, location.evidence);
    if (live && (!hasMemory || isOwnSlugDir(live, slugDir, location))) live.slugDirs.push(slugDir);
    else if (hasMemory) add(slugDir, location, live?.root ?? null).slugDirs.push(slugDir);
  }
  for (const path of keys) {
    yield;
    if (!isDirectory(path) || followTrail(path, scan.env.home).status !== "present") continue;
    projectAt(path, ["Claude Code lists this path in .claude.json.", "The directory is there."]);
  }
  for (const path of scan.env.projects?.filter(isDirectory) ?? []) projectAt(path, ["You named this directory."]);
  for (const path of synced) projectAt(path, ["Its memory was put in a synced folder here."]);
  return [...projects.values()];
}

/** Whether the client may key the project's own memory on this name, in any spelling of its root. */
function isOwnSlugDir({ root }: Project, slugDir: string, { path }: Location): boolean {
  const spellings = root ? [root, spellingIn(path ?? root, root)] : [];
  return spellings.flatMap(possibleSlugs).some((slug) => isSamePath(slug, basename(slugDir)));
}

/** A directory we may not enter could hold memory, so it is listed with that cause. */
function isClosed(dir: string): boolean {
  try {
    accessSync(dir, constants.X_OK);
    return false;
  } catch (error) {
    return errnoOf(error) === "EACCES";
  }
}
