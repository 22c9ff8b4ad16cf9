import { join } from "node:path";
import { UserError } from "@/lib/memory/errors";
import { generatedIndex } from "@/lib/memory/generated-index";
import type { Folder, FolderSource, InstructionFile, MemorySettings } from "@/lib/memory/model";
import { toLf } from "@/lib/memory/text";
import { agentMemoryRoot, readAgents } from "./agents";
import { folderSource, repositoryTrust } from "./folder-source";
import { readInstructions } from "./instructions";
import { isDirectory, realPath } from "./look";
import { readFolder } from "./read-folder";
import { projectRoot } from "./repository";
import type { Scan } from "./scan";
import { defaultMemoryDir, type Place, readSettings } from "./settings";

export interface Context {
  /** Null when memory is off, or the agent keeps none. */
  folder: Folder | null;
  /** The memory text that Claude gets. */
  index: string;
  instructions: InstructionFile[];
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
  return folderSource(redirect.dir, "redirected", { configDir, trusted: redirect.trusted, ...trust });
}

/** The memory text that Claude gets from a folder. */
export function memoryText(folder: Folder): string {
  if (folder.index) return toLf(folder.index.load.text);
  return folder.kind === "agent" ? "" : generatedIndex(folder.notes).text;
}

/** What Claude loads when started in `dir`. */
export function readContext(scan: Scan, configDir: string, dir: string, agent?: string): Context {
  if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
  const place = placeOf(dir);
  const settings = readSettings(scan, configDir, place);
  const { instructions } = readInstructions(scan, configDir, place, settings.excludes);
  const named = scan.env.variables.CLAUDE_CONFIG_DIR && scan.env.variables.CLAUDE_CODE_PROJECT_DIR_NAME;

  let source: FolderSource | null = projectFolderSource(scan, configDir, place, settings);
  if (agent !== undefined) source = agentFolderSource(scan, configDir, place, agent);
  else if (named && !settings.redirect) source = folderSource(join(configDir, "projects", named, "memory"), "project");
  const folder = source && !settings.disabledBy ? readFolder(source) : null;
  return { folder, index: folder ? memoryText(folder) : "", instructions, settings };
}

function agentFolderSource(scan: Scan, configDir: string, place: Place, name: string): FolderSource | null {
  const agents = readAgents(scan, configDir, place);
  const agent = agents.find((candidate) => candidate.name === name);
  if (!agent) {
    const known = agents.length ? ` Defined here: ${agents.map((other) => other.name).join(", ")}.` : "";
    throw new UserError("not-found", `No agent named "${name}" is defined for ${place.dir}.${known}`);
  }
  if (!agent.scope) return null;
  const dir = join(agentMemoryRoot(agent.scope, configDir, place.dir), agent.folderName);
  return folderSource(dir, "agent", { configDir, ...repositoryTrust(scan, configDir, place, dir) });
}
