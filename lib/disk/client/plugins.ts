import { isAbsolute, join, resolve } from "node:path";
import { realPath } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { isInside } from "@/lib/memory/paths";
import type { WorkDir } from "./settings";
import { isObject, settingsFiles } from "./settings-files";

export interface Plugin {
  /** What its agents' names begin with. */
  name: string;
  /** The files and directories that define its agents. */
  agentPaths: string[];
  /** The agent that its own settings make Claude start as. */
  startsAs: { name: string; file: string } | null;
}

interface Installed extends Plugin {
  /** `name@marketplace`, as settings name it. */
  id: string;
  /** Set when it was installed for one project only. */
  projectPath: string | null;
}

export const installedPluginsFile = (configDir: string) => join(configDir, "plugins", "installed_plugins.json");

export const installedPlugins = (scan: Scan, configDir: string) =>
  scan.once(`plugins ${configDir}`, () => readInstalled(scan, configDir));

/** The plugins that are installed and turned on in `place`; with no place, the user's own. */
export function enabledPlugins(scan: Scan, configDir: string, place: WorkDir | null): Plugin[] {
  const installed = installedPlugins(scan, configDir);
  if (!installed.length) return [];
  const files = settingsFiles(scan, configDir, place);
  return installed.filter(({ id, projectPath }) => {
    const isHere = !projectPath || (place && (projectPath === place.root || isInside(projectPath, place.dir)));
    const strongest = files.findLast(({ values }) => values.enabledPlugins?.[id] !== undefined);
    return isHere && strongest?.values.enabledPlugins?.[id];
  });
}

function readInstalled(scan: Scan, configDir: string): Installed[] {
  const { plugins } = objectIn(scan, installedPluginsFile(configDir));
  return Object.entries(isObject(plugins) ? plugins : {}).flatMap(([id, installs]) =>
    // The first format has one install for each plugin, the second a list.
    [installs].flat().flatMap((install): Installed[] => {
      if (!isObject(install)) return [];
      const { installPath, projectPath } = install;
      if (typeof installPath !== "string" || !isAbsolute(installPath)) return [];
      const only = typeof projectPath === "string" ? realPath(projectPath) : null;
      return [{ ...readPlugin(scan, id, installPath), id, projectPath: only }];
    }),
  );
}

function readPlugin(scan: Scan, id: string, dir: string): Plugin {
  const { name, agents = "agents" } = objectIn(scan, join(dir, ".claude-plugin", "plugin.json"));
  const paths = [agents].flat().flatMap((path) => (typeof path === "string" ? resolve(dir, path) : []));
  const file = join(dir, "settings.json");
  const { agent } = objectIn(scan, file);
  return {
    name: typeof name === "string" ? name : id.replace(/@.*/, ""),
    agentPaths: paths.filter((path) => isInside(resolve(dir), path)),
    startsAs: typeof agent === "string" ? { name: agent, file } : null,
  };
}

/** Empty when the file is absent or holds anything else. */
function objectIn(scan: Scan, file: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(scan.file(file)?.text ?? "{}");
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
