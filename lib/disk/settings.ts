import { isAbsolute, join, resolve } from "node:path";
import { messageOf } from "@/lib/memory/errors";
import type { MemorySettings } from "@/lib/memory/model";
import { slugOf } from "@/lib/memory/slug";
import { expandHome } from "./environment";
import { realPath } from "./look";
import { isTracked } from "./repository";
import type { Scan } from "./scan";
import { isWithin } from "./trust";

const DISABLE = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";
const isOn = (value: unknown) => /^(?:1|true|yes|on)$/i.test(String(value));

/** A working directory, and the main repository's root for it. */
export interface Place {
  dir: string;
  root: string;
}

/** The settings in force when Claude starts in `place`; with no place, the user's own. */
export function readSettings(scan: Scan, configDir: string, place: Place | null): MemorySettings {
  const userFile = join(configDir, "settings.json");
  const projectFiles = place
    ? [
        join(place.dir, ".claude", "settings.json"),
        join(place.dir, ".claude", "settings.local.json"),
        join(place.root, ".claude", "settings.local.json"),
      ]
    : [];
  const settings: MemorySettings = { disabledBy: null, redirect: null, ignored: [], excludes: [], unreadable: [] };
  let disabledByVariable = isOn(scan.env.variables[DISABLE]) ? DISABLE : null;

  for (const file of new Set([userFile, ...projectFiles])) {
    const values = readJson(scan, file, settings);
    if (typeof values.autoMemoryEnabled === "boolean") settings.disabledBy = values.autoMemoryEnabled ? null : file;
    const variable = (values.env as Record<string, unknown> | null | undefined)?.[DISABLE];
    if (variable !== undefined) disabledByVariable = isOn(variable) ? file : null;
    if (Array.isArray(values.claudeMdExcludes)) {
      settings.excludes.push(...values.claudeMdExcludes.filter((glob) => typeof glob === "string"));
    }
    const value = values.autoMemoryDirectory;
    if (typeof value !== "string") continue;
    if (!isAbsolute(value) && !/^~[\\/]./.test(value)) {
      settings.ignored.push({ value, file });
      settings.redirect = null;
      continue;
    }
    const dir = resolve(expandHome(value, scan.env.home));
    const boundary = place ? [place.dir, place.root, realPath(configDir), ...scan.trusted] : [];
    settings.redirect = {
      dir,
      file,
      trusted: file === userFile || isWithin(boundary, realPath(dir)) || !isTracked(file),
    };
  }
  settings.disabledBy = disabledByVariable ?? settings.disabledBy;
  return settings;
}

function readJson(scan: Scan, file: string, settings: MemorySettings): Record<string, unknown> {
  const source = scan.file(file);
  if (source?.problem) settings.unreadable.push({ file, cause: source.problem });
  if (!source?.text.trim()) return {};
  try {
    return scan.once(`json ${file}`, () => JSON.parse(source.text) ?? {});
  } catch (error) {
    // The parser's own message quotes the file, which a link could have made any file.
    const position = /position \d+/.exec(messageOf(error))?.[0];
    settings.unreadable.push({ file, cause: `It is not valid JSON${position ? ` (at ${position})` : ""}.` });
    return {};
  }
}

export const defaultMemoryDir = (configDir: string, root: string) =>
  join(configDir, "projects", slugOf(root), "memory");
