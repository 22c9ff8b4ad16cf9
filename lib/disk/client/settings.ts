import { isAbsolute, join, resolve } from "node:path";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, realPath } from "@/lib/disk/files/look";
import { folderSource } from "@/lib/disk/model/folder-source";
import type { Scan } from "@/lib/disk/model/scan";
import { isTracked } from "@/lib/disk/repository";
import { clientSlug, possibleSlugs } from "@/lib/disk/system/system";
import { mayHoldMemory } from "@/lib/disk/trust";
import { LIMITS } from "@/lib/memory/limits";
import type { MemorySettings } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { agentMemoryDir, findAgent, readAgents } from "./agents";
import { enabledPlugins } from "./plugins";
import { type SettingsFile, settingsFiles, silencerOf, switchOf } from "./settings-files";

/** A working directory, and the main repository's root for it. */
export interface WorkDir {
  dir: string;
  root: string;
  /** The root as the client spells it when started there, if the way it was started is known. */
  spelledRoot?: string;
}

/** The settings in force when Claude starts in `place`; with no place, the user's own. */
export function readSettings(scan: Scan, configDir: string, place: WorkDir | null): MemorySettings {
  const files = settingsFiles(scan, configDir, place);
  const settings: MemorySettings = {
    disabledBy: null,
    silencedBy: silencerOf(scan, files),
    agent: startingAgent(scan, configDir, place, files),
    managedText: null,
    redirect: null,
    ignored: [],
    excludes: [],
    unreadable: [],
  };

  for (const { file, isManaged, values, problem } of files) {
    if (problem) settings.unreadable.push({ file, cause: problem });
    if (values.autoMemoryEnabled !== undefined) settings.disabledBy = values.autoMemoryEnabled ? null : file;
    settings.excludes = settings.excludes.concat(values.claudeMdExcludes ?? []);
    if (isManaged && values.claudeMd) settings.managedText = { file, text: values.claudeMd };
    const value = values.autoMemoryDirectory;
    if (typeof value !== "string") continue;
    const dir = acceptedDirectory(value, scan.env.home);
    if (!dir) {
      settings.ignored.push({ value, file });
      settings.redirect = null;
      continue;
    }
    const isHarmless = mayHoldMemory(scan.trusted, place ? [place.dir, place.root] : [], configDir, realPath(dir));
    const trusted = file === files[0]?.file || isManaged || isHarmless || !isTracked(file);
    settings.redirect = { dir, file, trusted };
  }
  const disable = switchOf(scan, files, "CLAUDE_CODE_DISABLE_AUTO_MEMORY");
  if (disable.on !== null) settings.disabledBy = disable.on ? disable.from : null;
  return settings;
}

function startingAgent(scan: Scan, configDir: string, place: WorkDir | null, files: SettingsFile[]) {
  const choices = [
    ...enabledPlugins(scan, configDir, place).flatMap(({ startsAs }) => startsAs ?? []),
    ...files.flatMap(({ file, values }) => (values.agent ? { name: values.agent, file } : [])),
  ];
  const chosen = choices.at(-1);
  if (!chosen) return null;
  const agent = place && findAgent(readAgents(scan, configDir, place), chosen.name);
  const dir = agent && agentMemoryDir(agent, configDir, place.dir);
  return { ...chosen, folderId: dir ? folderSource(dir, "agent").id : null };
}

/** The client takes an absolute path that is not a root, or one below `~/`. */
function acceptedDirectory(value: string, home: string): string | null {
  if (value.length > LIMITS.pathChars) return null;
  const dir = resolve(expandHome(value, home));
  if (/^~[\\/]/.test(value)) return isInside(home, dir) && dir !== resolve(home) ? dir : null;
  return isAbsolute(value) && !/^(?:\/.?|[a-z]:\\)$/i.test(dir) ? dir : null;
}

/** Where a root has several possible slugs, the directory that the client has made shows which one it uses. */
export function defaultMemoryDir(configDir: string, root: string): string {
  const slugs = possibleSlugs(root);
  const made = slugs.length > 1 ? slugs.find((slug) => isDirectory(join(configDir, "projects", slug))) : undefined;
  return join(configDir, "projects", made ?? clientSlug(root), "memory");
}
