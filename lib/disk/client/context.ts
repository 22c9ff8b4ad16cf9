import { join } from "node:path";
import { isDirectory, realPath } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import type { Scan } from "@/lib/disk/model/scan";
import { projectRoot, spellingIn } from "@/lib/disk/repository";
import { type Loaded, whatLoads } from "@/lib/memory/client/what-loads";
import { UserError } from "@/lib/memory/errors";
import { findFolder } from "@/lib/memory/lookup";
import type { Folder, FolderSource, MemorySettings, Model } from "@/lib/memory/model";
import { type AgentDefinition, agentMemoryDir, findAgent, readAgents } from "./agents";
import { readInstructions } from "./instructions";
import { defaultMemoryDir, readSettings, type WorkDir } from "./settings";

const BUILT_IN_AGENTS = ["claude", "Explore", "general-purpose", "Plan", "statusline-setup"];

interface ContextOptions {
  /** The agent to start as, in place of the one that the settings name. */
  agent?: string;
  /** The project's folder, where the caller knows better than the settings do. */
  projectFolder?: Folder;
  /** Spares reading again what has not changed. */
  model?: Model;
}

export function workDirOf(dir: string): WorkDir {
  const root = projectRoot(dir);
  return { dir: realPath(dir), root, spelledRoot: spellingIn(dir, root) };
}

/** The folder that Claude loads when started in `place`, whether or not it exists yet or memory is on. */
export function projectFolderSource(
  scan: Scan,
  configDir: string,
  place: WorkDir,
  settings: MemorySettings,
): FolderSource {
  const { redirect } = settings;
  const keyedOn = place.spelledRoot ?? place.root;
  if (!redirect) return folderSource(defaultMemoryDir(configDir, keyedOn), "project", { configDir });
  const trust = repositoryTrust(scan, configDir, place, redirect.dir);
  return folderSource(redirect.dir, "redirected", {
    configDir,
    ...trust,
    trusted: redirect.trusted && trust.trusted !== false,
  });
}

/** What Claude loads when started in `dir`. */
export function readContext(scan: Scan, configDir: string, dir: string, options: ContextOptions = {}): Loaded {
  if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
  const place = workDirOf(dir);
  const settings = readSettings(scan, configDir, place);
  const { instructions } = readInstructions(scan, configDir, place, settings.excludes);
  const read = (source: FolderSource) => {
    const known = options.model && findFolder(options.model, source.id);
    // An index that is imported somewhere is known uncut, which it may not be here.
    return readFolder(source, known?.kind === source.kind && known.use !== "imported" ? known : undefined);
  };

  const name = options.agent ?? settings.agent?.name;
  const agents = name === undefined ? [] : readAgents(scan, configDir, place);
  if (options.agent !== undefined) requireAgent(agents, options.agent, place);
  const agent = name === undefined ? undefined : findAgent(agents, name);
  const agentSource = agent && agentFolderSource(scan, configDir, place, agent);
  const projectFolder =
    options.projectFolder ??
    read(namedFolderSource(scan, configDir, settings) ?? projectFolderSource(scan, configDir, place, settings));
  return whatLoads({ settings, instructions, projectFolder, agentFolder: agentSource ? read(agentSource) : undefined });
}

/** The memory that `context --json` tells of: the agent's, if it keeps any, else the project's. None when memory is off. */
export const mainMemory = ({ settings, memories }: Loaded) => (settings.disabledBy ? undefined : memories[0]);

function requireAgent(agents: AgentDefinition[], name: string, place: WorkDir): void {
  const names = agents.map((agent) => agent.name);
  if (findAgent(agents, name) || BUILT_IN_AGENTS.includes(name)) return;
  const known = names.length ? ` Defined here: ${names.join(", ")}.` : "";
  throw new UserError("not-found", `No agent named "${name}" is defined for ${place.dir}.${known}`);
}

function agentFolderSource(scan: Scan, configDir: string, place: WorkDir, agent: AgentDefinition): FolderSource | null {
  const dir = agentMemoryDir(agent, configDir, place.dir);
  if (!dir) return null;
  return folderSource(dir, "agent", { configDir, name: agent.name, ...repositoryTrust(scan, configDir, place, dir) });
}

function namedFolderSource(scan: Scan, configDir: string, settings: MemorySettings): FolderSource | null {
  const { CLAUDE_CONFIG_DIR, CLAUDE_CODE_PROJECT_DIR_NAME: name = "" } = scan.env.variables;
  if (!CLAUDE_CONFIG_DIR || settings.redirect || !/^[\w-]{1,64}$/.test(name)) return null;
  return folderSource(join(configDir, "projects", name, "memory"), "project", { configDir });
}
