// What is in a plugin's directory, and which of it is ours.
import { dirname, join } from "node:path";
import { isObject } from "@/lib/disk/client/settings-files";
import { lstatOf, realPath, sha256 } from "@/lib/disk/files/look";
import { readSmall } from "@/lib/disk/repository";
import { UserError } from "@/lib/memory/errors";
import { LIMITS } from "@/lib/memory/limits";

export const PLUGIN_NAME = "memory-dashboard";
export const DESCRIPTOR = ".claude-plugin/plugin.json";
export const MANIFEST = "installed.json";
export const MANIFEST_VERSION = 1;

/** By path inside the plugin, with `/`. */
export type PluginFiles = Map<string, Uint8Array | string>;

export interface Manifest {
  stateDir: string;
  /** How many directories above the plugin's were made for it. */
  madeAbove: number;
  /** Each file's SHA-256. During an update it may have the old one or the new. */
  files: Record<string, string[]>;
}

export const pluginDirIn = (configDir: string) => join(configDir, "skills", PLUGIN_NAME);

export const bytesOf = (dir: string, path: string) => readSmall(join(dir, path), LIMITS.fileBytes);

function jsonOf(dir: string, path: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(bytesOf(dir, path)?.toString() ?? "");
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

const staysInside = (path: string) => path.split("/").every((part) => /^[\w.-]+$/.test(part) && !/^\.+$/.test(part));

const isManifest = (data: unknown): data is Manifest =>
  isObject(data) &&
  typeof data.stateDir === "string" &&
  Number.isInteger(data.madeAbove) &&
  isObject(data.files) &&
  Object.entries(data.files).every(([path, hashes]) => staysInside(path) && Array.isArray(hashes));

/** Null when there is none. One that cannot be understood is an error, since nothing there is then known to be ours. */
export function readManifest(dir: string): Manifest | null {
  const file = join(dir, MANIFEST);
  if (!lstatOf(file)) return null;
  const { version, data } = jsonOf(dir, MANIFEST);
  if (version === MANIFEST_VERSION && isManifest(data)) return data;
  if (Number(version) > MANIFEST_VERSION) {
    throw new UserError("state", `${file} was written by a newer memory-dashboard. Update to change the plugin.`);
  }
  throw new UserError("state", `${file} is damaged, so which files are ours is unknown. Delete ${dir} by hand.`);
}

/** The release that the plugin says it is. */
export function releaseIn(dir: string): string | null {
  const { version } = jsonOf(dir, DESCRIPTOR);
  return typeof version === "string" ? version : null;
}

/** We make no links, so one inside the plugin leads to something that is not ours. */
export function isBehindLink(dir: string, path: string): boolean {
  const isLink = lstatOf(join(dir, path))?.isSymbolicLink() ?? false;
  return isLink || realPath(join(dir, dirname(path))) !== join(realPath(dir), dirname(path));
}

export function hashOf(dir: string, path: string): string | null {
  const bytes = bytesOf(dir, path);
  return bytes && sha256(bytes);
}
