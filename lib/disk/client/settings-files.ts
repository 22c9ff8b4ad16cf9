import { join } from "node:path";
import { listDir, lstatOf, realPath } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { isWindows, managedDir } from "@/lib/disk/system/system";
import { messageOf } from "@/lib/memory/errors";
import type { WorkDir } from "./settings";

interface SettingsValues {
  autoMemoryEnabled?: boolean;
  autoMemoryDirectory?: string | null;
  claudeMdExcludes?: string[];
  agent?: string;
  env?: Record<string, unknown>;
  enabledPlugins?: Record<string, unknown>;
  /** Only a managed file may set this. */
  claudeMd?: string;
}

export interface SettingsFile {
  file: string;
  /** Set by an organisation, and stronger than any other. */
  isManaged: boolean;
  /** Without what the client ignores because of a `problem`: one key of a managed file, and all of any other. */
  values: SettingsValues;
  problem: string | null;
}

const isText = (value: unknown) => typeof value === "string";
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const TYPES: Record<keyof SettingsValues, [string, (value: unknown) => boolean]> = {
  autoMemoryEnabled: ["true or false", (value) => typeof value === "boolean"],
  autoMemoryDirectory: ["a string", (value) => value === null || isText(value)],
  claudeMdExcludes: ["a list of strings", (value) => Array.isArray(value) && value.every(isText)],
  agent: ["a string", isText],
  env: ["an object", isObject],
  enabledPlugins: ["an object", isObject],
  claudeMd: ["a string", isText],
};

/** The settings files that apply in `place`, weakest first; with no place, the user's own. */
export function settingsFiles(scan: Scan, configDir: string, place: WorkDir | null): SettingsFile[] {
  const files = [join(configDir, "settings.json")];
  if (place) {
    files.push(join(place.dir, ".claude", "settings.json"), join(place.dir, ".claude", "settings.local.json"));
    if (place.dir !== place.root && sharesLocalSettings(place.root, scan.env.home)) {
      files.push(join(place.root, ".claude", "settings.local.json"));
    }
  }
  const own = [...new Set(files)].map((file) =>
    scan.once(`settings ${file}`, () => readSettingsFile(scan, file, false)),
  );
  return own.concat(
    scan.once("managed settings", () => managedFiles().map((file) => readSettingsFile(scan, file, true))),
  );
}

function managedFiles(): string[] {
  const dropIns = join(managedDir(), "managed-settings.d");
  const names = listDir(dropIns).flatMap(({ name }) => (name.endsWith(".json") && !name.startsWith(".") ? name : []));
  return [join(managedDir(), "managed-settings.json"), ...names.sort().map((name) => join(dropIns, name))];
}

/** Whether the `settings.local.json` at a repository's root also applies in its sub-folders and worktrees. */
export function sharesLocalSettings(root: string, home: string): boolean {
  if (isWindows() || root === realPath(home)) return false;
  const isOwn = (path: string) => [undefined, process.geteuid?.()].includes(lstatOf(path)?.uid);
  return [root, join(root, ".git"), join(root, ".claude")].every(isOwn);
}

function readSettingsFile(scan: Scan, file: string, isManaged: boolean): SettingsFile {
  const ignored = (problem: string | null) => ({ file, isManaged, values: {}, problem });
  const source = scan.file(file);
  if (!source?.text.trim()) return ignored(source?.problem ?? null);
  try {
    const values = JSON.parse(source.text);
    if (!isObject(values)) return ignored("It is not a JSON object.");
    let problem: string | null = null;
    for (const [key, [expected, fits]] of Object.entries(TYPES)) {
      if (!(key in values) || fits(values[key])) continue;
      if (!isManaged) return ignored(`"${key}" is not ${expected}, so Claude ignores the file.`);
      problem = `"${key}" is not ${expected}, so Claude ignores that key.`;
      delete values[key];
    }
    return { file, isManaged, values, problem };
  } catch (error) {
    // The parser's own message quotes the file, which a link could have made any file.
    const position = /position \d+/.exec(messageOf(error))?.[0];
    return ignored(`It is not valid JSON${position ? ` (at ${position})` : ""}.`);
  }
}

/** A variable that the client reads as a switch: `on` is null if it says neither, and `from` is a file or its name. */
export function switchOf(scan: Scan, files: SettingsFile[], name: string): { on: boolean | null; from: string } {
  const strongest = files.findLast(({ values }) => values.env?.[name] !== undefined);
  const given = strongest?.values.env?.[name] ?? scan.env.variables[name];
  const value = typeof given === "object" ? "" : String(given).trim();
  const on = /^(?:1|true|yes|on)$/i.test(value) || (/^(?:0|false|no|off)$/i.test(value) ? false : null);
  return { on, from: strongest?.file ?? name };
}

/** The file or variable that turns instruction files off, if any does. */
export function silencerOf(scan: Scan, files: SettingsFile[]): string | null {
  const { on, from } = switchOf(scan, files, "CLAUDE_CODE_DISABLE_CLAUDE_MDS");
  return on ? from : null;
}
