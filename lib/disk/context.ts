import { join } from "node:path";
import { generatedIndex } from "@/lib/memory/client/generated-index";
import { UserError } from "@/lib/memory/errors";
import type { Folder, FolderSource, InstructionFile, MemorySettings } from "@/lib/memory/model";
import { type AgentDefinition, agentMemoryRoot, readAgents } from "./agents";
import { folderSource, repositoryTrust } from "./folder-source";
import { reachesClaude, readInstructions } from "./instructions";
import { isDirectory, realPath } from "./look";
import { readFolder } from "./read-folder";
import { projectRoot } from "./repository";
import type { Scan } from "./scan";
import { defaultMemoryDir, type Place, readSettings } from "./settings";
import { settingsFiles, switchOf } from "./settings-files";

const BUILT_IN_AGENTS = ["claude", "Explore", "general-purpose", "Plan", "statusline-setup"];

export interface Context {
  /** The agent's, if it keeps memory, else the project's. Null when memory is off. */
  folder: Folder | null;
  /** The memory text that Claude gets. */
  index: string;
  instructions: InstructionFile[];
  /** Files that Claude does not get as they are: each has a `problem`, or `needsApproval`. */
  skipped: InstructionFile[];
  settings: MemorySettings;
}

export const placeOf = (dir: string): Place => ({ dir: realPath(dir), root: projectRoot(dir) });

/** The folder that Claude loads when started in `place`, whether or not it exists yet or memory is on. */
export function projectFolderSource(
  scan: Scan,
  configDir: string,
  place: Place,
  settings: MemorySettings,
): FolderSource {
  const { redirect } = settings;
  if (!redirect) return folderSource(defaultMemoryDir(configDir, place.root), "project", { configDir });
  const trust = repositoryTrust(scan, configDir, place, redirect.dir);
  return folderSource(redirect.dir, "redirected", {
    configDir,
    ...trust,
    trusted: redirect.trusted && trust.trusted !== false,
  });
}

/** The memory text that Claude gets from a folder. */
export function memoryText(folder: Folder): string {
  if (folder.index) return folder.index.load.text;
  return folder.kind === "agent" ? "" : generatedIndex(folder.notes).text;
}

/** What Claude loads when started in `dir`. */
export function readContext(scan: Scan, configDir: string, dir: string, agent?: string): Context {
  if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
  const place = placeOf(dir);
  const settings = readSettings(scan, configDir, place);
  const files = settingsFiles(scan, configDir, place);
  const isSilenced = switchOf(scan, files, "CLAUDE_CODE_DISABLE_CLAUDE_MDS").on;
  const found = isSilenced ? [] : readInstructions(scan, configDir, place, settings.excludes).instructions;
  const instructions = found.filter(reachesClaude);

  const name = agent ?? files.findLast(({ values }) => values.agent)?.values.agent;
  const agents = name === undefined ? [] : readAgents(scan, configDir, place);
  if (agent !== undefined) requireAgent(agents, agent, place);
  const source =
    agentFolderSource(
      scan,
      configDir,
      place,
      agents.find((defined) => defined.name === name),
    ) ??
    namedFolderSource(scan, configDir, settings) ??
    projectFolderSource(scan, configDir, place, settings);
  const folder = settings.disabledBy ? null : readFolder(source);

  // The project's index travels with the instruction files: it is silenced with them, and is not sent twice.
  const isImported = instructions.some(({ realFile }) => realFile === folder?.index?.realFile);
  const isSent = folder && (folder.kind === "agent" || !(isSilenced || isImported));
  const skipped = found.filter((file) => !reachesClaude(file));
  return { folder, index: isSent ? memoryText(folder) : "", instructions, skipped, settings };
}

function requireAgent(agents: AgentDefinition[], name: string, place: Place): void {
  const names = agents.map((agent) => agent.name);
  if (names.includes(name) || BUILT_IN_AGENTS.includes(name)) return;
  const known = names.length ? ` Defined here: ${names.join(", ")}.` : "";
  throw new UserError("not-found", `No agent named "${name}" is defined for ${place.dir}.${known}`);
}

function agentFolderSource(scan: Scan, configDir: string, place: Place, agent?: AgentDefinition): FolderSource | null {
  if (!agent?.scope) return null;
  const dir = join(agentMemoryRoot(agent.scope, configDir, place.dir), agent.folderName);
  return folderSource(dir, "agent", { configDir, ...repositoryTrust(scan, configDir, place, dir) });
}

function namedFolderSource(scan: Scan, configDir: string, settings: MemorySettings): FolderSource | null {
  const { CLAUDE_CONFIG_DIR, CLAUDE_CODE_PROJECT_DIR_NAME: name = "" } = scan.env.variables;
  if (!CLAUDE_CONFIG_DIR || settings.redirect || !/^[\w-]{1,64}$/.test(name)) return null;
  return folderSource(join(configDir, "projects", name, "memory"), "project", { configDir });
}
