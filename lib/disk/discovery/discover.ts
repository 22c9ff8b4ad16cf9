import { basename, dirname, join } from "node:path";
import { agentMemoryRoot } from "@/lib/disk/client/agents";
import { projectFolderSource } from "@/lib/disk/client/context";
import { readInstructions } from "@/lib/disk/client/instructions";
import { readSettings } from "@/lib/disk/client/settings";
import { causeOf, isAbsent } from "@/lib/disk/files/fs-errors";
import { isDirectory, listOrThrow, lstatOf, realPath, subDirs } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot, projectRoot } from "@/lib/disk/repository";
import { slugStyle } from "@/lib/memory/client/slug";
import type { ConfigDir, FolderSource, Project } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import type { Steps } from "@/lib/memory/util/steps";
import { findProjects } from "./find-projects";
import { isGlobalMemoryUsed } from "./global-memory";
import { syncedRoots } from "./synced-roots";

/** Every project and memory folder on the machine, with no note read yet. */
export function* discover(scan: Scan, remembered: Record<string, string>, syncedBefore: Record<string, string>) {
  const sources = new Map<string, FolderSource>();
  /** The first to name a folder owns it, so those that load it must come before those that only hold it. */
  const register = (source: FolderSource, loadedBy?: Project): FolderSource => {
    const first = sources.get(source.id) ?? source;
    sources.set(first.id, first);
    first.aliases = [...new Set([...first.aliases, ...source.aliases])];
    if (source.trusted && !first.trusted) Object.assign(first, { trusted: true, boundary: source.boundary });
    if (loadedBy && first.projectId !== loadedBy.id) first.alsoUsedBy.push(loadedBy.id);
    return first;
  };

  const dirs = [...new Map(scan.env.configDirs.map((dir) => [realPath(dir), dir])).values()];
  const configDirs = dirs.map((dir) => addUserFolders(scan, dir, register));
  const projects = yield* allProjects(scan, dirs, remembered, syncedBefore);
  for (const config of configDirs) {
    const stray = sources.get(config.strayFolderId ?? "");
    if (stray && isGlobalMemoryUsed(scan, config, stray.path, projects)) config.strayFolderId = null;
  }

  for (const project of projects.toSorted((a, b) => Number(a.leftover) - Number(b.leftover))) {
    yield;
    const { configDir, path, root, settings, id: projectId, name } = project;
    if (!path || !root) continue;
    const [ownDir] = project.slugDirs;
    const isNamed = ownDir && project.leftover && !slugStyle(basename(ownDir)) && !settings.redirect;
    const source = isNamed
      ? folderSource(join(ownDir, "memory"), "project", { configDir })
      : projectFolderSource(scan, configDir, { dir: path, root }, settings);
    project.loadsFolderId = register({ ...source, projectId, name }, project.leftover ? undefined : project).id;
  }
  // A project that cannot be checked, such as a container's, may load a folder that another owns.
  const mayLive = (project: Project) => project.status === "unknown";
  for (const project of projects.toSorted((a, b) => Number(mayLive(a)) - Number(mayLive(b)))) {
    yield;
    const { configDir, id: projectId, name } = project;
    for (const dir of project.slugDirs.map((slugDir) => join(slugDir, "memory"))) {
      if (!lstatOf(dir) && project.root) continue;
      register(folderSource(dir, "project", { configDir, projectId, name }), mayLive(project) ? project : undefined);
    }
    if (!project.leftover) addAgentFolders(scan, project, register);
  }
  for (const dir of scan.env.folders) {
    const real = realPath(dir);
    const name = /^memor(?:y|ies)$/i.test(basename(dir)) ? `${basename(dirname(dir))}/${basename(dir)}` : basename(dir);
    // In a project that a command was asked about, it is checked against that project's code and instructions.
    const named = scan.env.projects?.find((path) => realPath(path) !== real && isInside(realPath(path), real));
    const project = named ? projects.find(({ root, leftover }) => root === projectRoot(named) && !leftover) : undefined;
    const boundary = [checkoutRoot(real) ?? real, ...scan.trusted];
    register(folderSource(dir, "custom", { name, projectId: project?.id ?? null, boundary }));
  }
  for (const [dir, root] of Object.entries(syncedBefore)) {
    const project = projects.find((known) => known.root === root && !known.leftover);
    const owner = { configDir: project?.configDir ?? null, projectId: project?.id ?? null, name: basename(root) };
    if (isDirectory(dir)) register(folderSource(dir, "redirected", owner));
  }

  const owners = new Set([...sources.values()].flatMap((source) => [source.projectId, ...source.alsoUsedBy]));
  const listed = projects.filter((project) => !project.leftover || owners.has(project.id));
  return { configDirs, projects: listed, sources: [...sources.values()] };
}

/** A synced project that no config directory knows of counts as the first one's. */
function* allProjects(
  scan: Scan,
  [first, ...others]: string[],
  remembered: Record<string, string>,
  syncedBefore: Record<string, string>,
): Steps<Project[]> {
  if (!first) return [];
  const elsewhere: Project[] = [];
  for (const dir of others) elsewhere.push(...(yield* findProjects(scan, dir, remembered, [])));
  const synced = syncedRoots(scan, first, syncedBefore).filter((dir) => !elsewhere.some(({ root }) => root === dir));
  return [...(yield* findProjects(scan, first, remembered, synced)), ...elsewhere];
}

function addUserFolders(scan: Scan, configDir: string, register: (source: FolderSource) => FolderSource): ConfigDir {
  const settings = readSettings(scan, configDir, null);
  if (settings.redirect)
    register(folderSource(settings.redirect.dir, "redirected", { configDir, name: "Shared memory" }));
  const root = agentMemoryRoot("user", configDir, "");
  for (const name of subDirs(root)) {
    register(
      folderSource(join(root, name), "agent", { configDir, name, agent: { name, scope: "user", workDir: null } }),
    );
  }
  const stray = join(configDir, "memory");
  const strayFolder = isDirectory(stray)
    ? register(folderSource(stray, "custom", { configDir, name: `${basename(configDir)}/memory` }))
    : null;

  let problem: string | null = null;
  try {
    listOrThrow(join(configDir, "projects"));
  } catch (error) {
    if (!isAbsent(error)) problem = `${join(configDir, "projects")} could not be listed: ${causeOf(error)}.`;
    else if (!isDirectory(configDir)) problem = `${configDir} does not exist.`;
  }
  const { instructions } = readInstructions(scan, configDir, null, settings.excludes);
  return {
    path: configDir,
    settings,
    instructions,
    strayFolderId: strayFolder?.kind === "custom" ? strayFolder.id : null,
    problem,
  };
}

function addAgentFolders(scan: Scan, project: Project, register: (source: FolderSource) => void): void {
  const { configDir, root, id: projectId } = project;
  if (!root) return;
  const { checkout } = scan.env;
  for (const workDir of [root, ...project.workDirs]) {
    if (checkout && checkoutRoot(workDir) !== checkout) continue;
    for (const scope of ["project", "local"] as const) {
      const place = { dir: workDir, root };
      const parent = agentMemoryRoot(scope, configDir, workDir);
      // Even the names in a directory are not ours to list when a link leads out of the repository to it.
      const isOpen = isDirectory(parent) && repositoryTrust(scan, configDir, place, parent).trusted !== false;
      for (const dir of isOpen
        ? subDirs(parent).map((name) => join(parent, name))
        : isDirectory(parent)
          ? [parent]
          : []) {
        const agent = { name: basename(dir), scope, workDir };
        const trust = repositoryTrust(scan, configDir, place, dir);
        register(folderSource(dir, "agent", { configDir, projectId, name: agent.name, agent, ...trust }));
      }
    }
  }
}
