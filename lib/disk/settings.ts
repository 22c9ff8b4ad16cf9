import { isAbsolute, join, resolve } from "node:path";
import { LIMITS } from "@/lib/memory/limits";
import type { MemorySettings } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { expandHome } from "./environment";
import { isDirectory, realPath } from "./look";
import { isTracked } from "./repository";
import type { Scan } from "./scan";
import { settingsFiles, switchOf } from "./settings-files";
import { clientSlug, possibleSlugs } from "./system";
import { mayHoldMemory } from "./trust";

/** A working directory, and the main repository's root for it. */
export interface Place {
  dir: string;
  root: string;
}

/** The settings in force when Claude starts in `place`; with no place, the user's own. */
export function readSettings(scan: Scan, configDir: string, place: Place | null): MemorySettings {
  const files = settingsFiles(scan, configDir, place);
  const settings: MemorySettings = { disabledBy: null, redirect: null, ignored: [], excludes: [], unreadable: [] };

  for (const { file, values, problem } of files) {
    if (problem) settings.unreadable.push({ file, cause: problem });
    if (values.autoMemoryEnabled !== undefined) settings.disabledBy = values.autoMemoryEnabled ? null : file;
    settings.excludes = settings.excludes.concat(values.claudeMdExcludes ?? []);
    const value = values.autoMemoryDirectory;
    if (typeof value !== "string") continue;
    const dir = acceptedDirectory(value, scan.env.home);
    if (!dir) {
      settings.ignored.push({ value, file });
      settings.redirect = null;
      continue;
    }
    const isHarmless = mayHoldMemory(scan.trusted, place ? [place.dir, place.root] : [], configDir, realPath(dir));
    const trusted = file === files[0]?.file || isHarmless || !isTracked(file);
    settings.redirect = { dir, file, trusted };
  }
  const disable = switchOf(scan, files, "CLAUDE_CODE_DISABLE_AUTO_MEMORY");
  if (disable.on !== null) settings.disabledBy = disable.on ? disable.from : null;
  return settings;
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
