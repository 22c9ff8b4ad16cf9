import { settingsFiles } from "@/lib/disk/client/settings-files";
import { type Environment, refuseIfReadOnly } from "@/lib/disk/environment";
import { sha256 } from "@/lib/disk/files/look";
import { Scan } from "@/lib/disk/model/scan";
import { fileInTheWay, installPlugin, removePlugin } from "@/lib/disk/plugin/install";
import { hashOf, PLUGIN_NAME, pluginDirIn, readManifest, releaseIn } from "@/lib/disk/plugin/installed";
import { State } from "@/lib/disk/state/state";
import { UserError } from "@/lib/memory/errors";
import { pluginContents } from "./contents";

/** Fields may be added, never changed. */
export interface PluginStatus {
  dir: string;
  installed: boolean;
  /** "outdated" is mended by installing again. With "blocked", neither installing nor removing can work. */
  status: "absent" | "current" | "outdated" | "newer" | "blocked";
  version: string | null;
  stateDir: string | null;
  /** The settings file that turns it off. */
  disabledBy: string | null;
  message: string;
}

const compareReleases = (a: string, b: string) =>
  a.replace(/[-+].*/, "").localeCompare(b.replace(/[-+].*/, ""), "en", { numeric: true });

export function pluginStatus(env: Environment, configDir: string, release: string): PluginStatus {
  const dir = pluginDirIn(configDir);
  const absent = { dir, installed: false, version: null, stateDir: null, disabledBy: null };
  try {
    const files = pluginContents(release, env.stateDir);
    const manifest = readManifest(dir);
    if (!manifest) {
      const foreign = fileInTheWay(dir, files, null);
      if (foreign) throw new UserError("conflict", `${foreign} is in the way, and we did not install it.`);
      return { ...absent, status: "absent", message: "The plugin is not installed." };
    }

    const version = releaseIn(dir);
    const { stateDir } = manifest;
    const known = { dir, installed: true, version, stateDir, disabledBy: disablerOf(env, configDir) };
    const outdated = (message: string): PluginStatus => ({ ...known, status: "outdated", message });
    const order = compareReleases(version ?? release, release);
    if (order > 0) {
      return {
        ...known,
        status: "newer",
        message: `The plugin (${version}) is newer than this dashboard (${release}).`,
      };
    }
    if (order < 0) return outdated(`The plugin (${version}) is older than this dashboard (${release}).`);
    if (new State(stateDir).problem) return outdated(`The plugin is too old to write to ${stateDir}.`);
    if (stateDir !== env.stateDir) {
      return outdated(`The plugin keeps history in ${stateDir}, and this dashboard in ${env.stateDir}.`);
    }
    const damaged = Object.entries(manifest.files).find(([path, hashes]) => !hashes.includes(hashOf(dir, path) ?? ""));
    if (damaged) return outdated(`The plugin's ${damaged[0]} is missing or was changed.`);
    const isSameBuild = [...files].every(([path, content]) => manifest.files[path]?.join() === sha256(content));
    if (!isSameBuild) return outdated(`The plugin is from another build of ${release} than this dashboard.`);
    return { ...known, status: "current", message: `The plugin (${release}) is installed and up to date.` };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...absent, status: "blocked", message: error.message };
  }
}

function disablerOf(env: Environment, configDir: string): string | null {
  const id = `${PLUGIN_NAME}@skills-dir`;
  const files = settingsFiles(new Scan(env, []), configDir, null);
  const strongest = files.findLast(({ values }) => values.enabledPlugins?.[id] !== undefined);
  return strongest?.values.enabledPlugins?.[id] === false ? strongest.file : null;
}

/** Returns what else the user should be told. */
export function install(env: Environment, configDir: string, release: string): string[] {
  refuseIfReadOnly(env);
  const { problem } = new State(env.stateDir);
  if (problem) throw new UserError("state", problem);
  return installPlugin(pluginDirIn(configDir), pluginContents(release, env.stateDir), env.stateDir);
}

/** Returns what else the user should be told, or null if it was not installed. */
export function remove(env: Environment, configDir: string): string[] | null {
  refuseIfReadOnly(env);
  return removePlugin(pluginDirIn(configDir), env.stateDir);
}
