import { isAbsolute, join, resolve } from "node:path";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory } from "@/lib/disk/files/look";
import { isWindows } from "@/lib/disk/system/system";
import { UserError } from "@/lib/memory/errors";
import type { Model } from "@/lib/memory/model";
import { isSlugUnder, type Mapping, mapPath, partsOf } from "@/lib/memory/path-map";
import { baseName, isInside, isWindowsPath } from "@/lib/memory/paths";
import { groupBy } from "@/lib/memory/util/group-by";
import type { Backup, BackupFolder } from "./read-backup";

export interface Suggestion extends Mapping {
  reason: string;
}

/** Whether a path of any system is a directory here. A network path is never tried: that would contact its host. */
export const isHere = (path: string) =>
  isWindowsPath(path) === isWindows() && !/^[\\/]{2}/.test(path) && isDirectory(path);

/** A mapping as the user typed it, made absolute. In `from`, `~` is the home of the backup. */
export function checkMapping(backup: Backup, home: string, typed: Mapping): Mapping {
  const from = typed.from.trim().replace(/^~(?=$|[\\/])/, () => backup.home);
  const to = expandHome(typed.to.trim(), home);
  const bad = [from, to].find((path) => path.includes("\0") || !(isAbsolute(path) || isWindowsPath(path)));
  if (bad !== undefined) {
    throw new UserError("bad-request", `Cannot map "${typed.from}" to "${typed.to}": both must be absolute paths.`);
  }
  return { from, to: isAbsolute(to) ? resolve(to) : to };
}

const projectOf = ({ role }: BackupFolder) => ("project" in role ? role.project : null);

/** Whether a mapping changes where anything goes. Config directories need none: they are this machine's own. */
export const isUsed = (backup: Backup, { from }: Mapping) =>
  backup.folders.some((folder) => {
    const { role } = folder;
    const path = role.kind === "folder" ? folder.path : projectOf(folder);
    return role.kind === "slug" ? isSlugUnder(from, role.slug) : path !== null && isInside(from, path);
  });

/** Mappings beyond `given` that would lead the backup's projects to where they are on this machine. */
export function suggestMappings(backup: Backup, model: Model, given: Mapping[] = []): Suggestion[] {
  const suggestions: Suggestion[] = [];
  const projects = [...new Set(backup.folders.flatMap((folder) => projectOf(folder) ?? []))];
  const home = { from: backup.home, to: model.home, reason: "The home directory" };
  const isHomeMapped = given.some(({ from }) => isInside(from, home.from));
  const underHome = projects.filter((path) => isInside(home.from, path));
  const isAllHere = underHome.length > 0 && underHome.every((path) => isHere(path) && !isHere(mapPath([home], path)));
  if (home.from !== home.to && !isHomeMapped && !isAllHere && isUsed(backup, home)) suggestions.push(home);

  const mapped = (path: string) => mapPath([...given, ...suggestions], path);
  const claimed = new Set(projects.map(mapped));
  const roots = [...new Set(model.projects.flatMap(({ root }) => (root && !claimed.has(root) ? root : [])))];
  const byName = groupBy(roots, baseName);

  for (const from of projects) {
    if (isHere(mapped(from)) || given.some((mapping) => mapping.from === from)) continue;
    const [known, ...others] = byName.get(baseName(from)) ?? [];
    const near = partsOf(from).map((_, i, parts) => join(model.home, ...parts.slice(i)));
    const to = known && !others.length ? known : near.find((dir) => !claimed.has(dir) && isHere(join(dir, ".git")));
    if (!to || claimed.has(to)) continue;
    claimed.add(to);
    suggestions.push({ from, to, reason: "A project of the same name" });
  }
  return suggestions;
}
