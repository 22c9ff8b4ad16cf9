import { basename, join, relative, sep } from "node:path";
import { isDirectory, listDir, realPath, selfAndParents } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot } from "@/lib/disk/repository";
import { isSamePath, managedDir } from "@/lib/disk/system/system";
import { clientData } from "@/lib/memory/client/client-fields";
import { LIMITS } from "@/lib/memory/limits";
import { findProject } from "@/lib/memory/lookup";
import type { AgentScope, Folder, Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { enabledPlugins } from "./plugins";
import type { WorkDir } from "./settings";

export interface AgentDefinition {
  name: string;
  /** The name of its memory folder. */
  folderName: string;
  /** Null when it keeps no memory. */
  scope: AgentScope | null;
  file: string;
}

/** The directory that holds one folder per agent of a scope. */
export function agentMemoryRoot(scope: AgentScope, configDir: string, workDir: string): string {
  if (scope === "user") return join(configDir, "agent-memory");
  return join(workDir, ".claude", scope === "local" ? "agent-memory-local" : "agent-memory");
}

/** The folder that an agent loads when Claude starts in `workDir`; null if it keeps no memory. */
export const agentMemoryDir = ({ scope, folderName }: AgentDefinition, configDir: string, workDir: string) =>
  scope && join(agentMemoryRoot(scope, configDir, workDir), folderName);

/** The agents that Claude knows in `place`, the strongest definition of each name; with no place, the user's own. */
export function readAgents(scan: Scan, configDir: string, place: WorkDir | null): AgentDefinition[] {
  return scan.once(`known agents ${configDir} ${place?.dir}`, () => {
    const top = place && checkoutRoot(place.dir);
    const dirs = place ? [...selfAndParents(place.dir).filter((dir) => !top || isInside(top, dir)), place.root] : [];
    const roots = [...[managedDir(), ...dirs].map((dir) => join(dir, ".claude", "agents")), join(configDir, "agents")];
    const strongestFirst = [
      ...roots.flatMap((dir) => scan.once(`agents in ${dir}`, () => agentsIn(scan, dir))),
      ...enabledPlugins(scan, configDir, place).flatMap(({ name, agentPaths }) =>
        agentPaths.flatMap((path) => scan.once(`agents of ${name} ${path}`, () => pluginAgents(scan, name, path))),
      ),
    ];
    const byName = new Map<string, AgentDefinition>();
    for (const agent of strongestFirst) if (!byName.has(agent.name)) byName.set(agent.name, agent);
    return [...byName.values()];
  });
}

/** A plugin's `kit:reviewer` also answers to `reviewer`. */
export const findAgent = (agents: AgentDefinition[], name: string) =>
  agents.find((agent) => agent.name === name) ?? agents.find((agent) => agent.name.endsWith(`:${name}`));

/** The agent that loads a folder when Claude starts in `place`, if one is defined. */
export const agentOfFolder = (
  scan: Scan,
  configDir: string,
  place: WorkDir | null,
  owner: NonNullable<Folder["agent"]>,
) =>
  readAgents(scan, configDir, place).find(
    ({ folderName, scope }) => scope === owner.scope && isSamePath(folderName, owner.name),
  );

/** Where Claude may start and so load an agent's folder. A user's agent may be defined anywhere that Claude has run. */
export function placesOfAgent(model: Model, { agent, projectId }: Folder): (WorkDir | null)[] {
  const own = findProject(model, projectId)?.root;
  if (own && agent?.workDir) return [{ dir: agent.workDir, root: own }];
  return [
    null,
    ...model.projects.flatMap(({ root, workDirs }) => (root ? [root, ...workDirs].map((dir) => ({ dir, root })) : [])),
  ];
}

function definition(name: string, memory: unknown, file: string): AgentDefinition {
  const scope = memory === "user" || memory === "project" || memory === "local" ? memory : null;
  return { name, folderName: name.replace(/[^\w-]/g, "-"), scope, file };
}

function agentsIn(scan: Scan, dir: string): AgentDefinition[] {
  return (isDirectory(dir) ? markdownUnder(dir) : []).flatMap((file) => {
    const { name, description, memory } = clientData(scan.file(file)?.text ?? "");
    return typeof name === "string" && description ? definition(name, memory, file) : [];
  });
}

/** These need neither name nor description, and are called `plugin:sub-folder:name`. */
function pluginAgents(scan: Scan, plugin: string, path: string): AgentDefinition[] {
  const isDir = isDirectory(path);
  return (isDir ? markdownUnder(path) : [path]).flatMap((file) => {
    const source = scan.file(file);
    if (!source) return [];
    const { name, memory } = clientData(source.text);
    const subFolders = isDir ? relative(path, file).split(sep).slice(0, -1) : [];
    const own = typeof name === "string" && name ? name : basename(file, ".md");
    return definition([plugin, ...subFolders, own].join(":"), memory, file);
  });
}

function markdownUnder(dir: string, visited = new Set<string>()): string[] {
  const real = realPath(dir);
  if (visited.has(real) || visited.size > LIMITS.filesPerFolder) return [];
  visited.add(real);
  return listDir(dir).flatMap(({ name }) => {
    const path = join(dir, name);
    if (isDirectory(path)) return markdownUnder(path, visited);
    return name.endsWith(".md") ? [path] : [];
  });
}
