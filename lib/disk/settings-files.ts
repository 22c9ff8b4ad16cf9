import { join } from "node:path";
import { messageOf } from "@/lib/memory/errors";
import { lstatOf, realPath } from "./look";
import type { Scan } from "./scan";
import type { Place } from "./settings";
import { isWindows } from "./system";

interface SettingsValues {
  autoMemoryEnabled?: boolean;
  autoMemoryDirectory?: string | null;
  claudeMdExcludes?: string[];
  agent?: string;
  env?: Record<string, unknown>;
}

export interface SettingsFile {
  file: string;
  /** Empty when there is a `problem`: the client then ignores the whole file. */
  values: SettingsValues;
  problem: string | null;
}

const isText = (value: unknown) => typeof value === "string";
const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

const TYPES: Record<keyof SettingsValues, [string, (value: unknown) => boolean]> = {
  autoMemoryEnabled: ["true or false", (value) => typeof value === "boolean"],
  autoMemoryDirectory: ["a string", (value) => value === null || isText(value)],
  claudeMdExcludes: ["a list of strings", (value) => Array.isArray(value) && value.every(isText)],
  agent: ["a string", isText],
  env: ["an object", isObject],
};

/** The settings files that apply in `place`, weakest first; with no place, the user's own. */
export function settingsFiles(scan: Scan, configDir: string, place: Place | null): SettingsFile[] {
  const files = [join(configDir, "settings.json")];
  if (place) {
    files.push(join(place.dir, ".claude", "settings.json"), join(place.dir, ".claude", "settings.local.json"));
    if (place.dir !== place.root && sharesLocalSettings(place.root, scan.env.home)) {
      files.push(join(place.root, ".claude", "settings.local.json"));
    }
  }
  return [...new Set(files)].map((file) => scan.once(`settings ${file}`, () => readSettingsFile(scan, file)));
}

/** Whether the `settings.local.json` at a repository's root also applies in its sub-folders and worktrees. */
export function sharesLocalSettings(root: string, home: string): boolean {
  if (isWindows() || root === realPath(home)) return false;
  const isOwn = (path: string) => [undefined, process.geteuid?.()].includes(lstatOf(path)?.uid);
  return [root, join(root, ".git"), join(root, ".claude")].every(isOwn);
}

function readSettingsFile(scan: Scan, file: string): SettingsFile {
  const ignored = (problem: string | null) => ({ file, values: {}, problem });
  const source = scan.file(file);
  if (!source?.text.trim()) return ignored(source?.problem ?? null);
  try {
    const values = JSON.parse(source.text);
    if (!isObject(values)) return ignored("It is not a JSON object.");
    for (const [key, [expected, fits]] of Object.entries(TYPES)) {
      if (key in values && !fits(values[key]))
        return ignored(`"${key}" is not ${expected}, so Claude ignores the file.`);
    }
    return { file, values, problem: null };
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
