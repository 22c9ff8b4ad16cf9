import { isAbsolute, join, normalize } from "node:path";
import { isDirectory, realPath, selfAndParents } from "@/lib/disk/files/look";
import type { Folder, Model } from "@/lib/memory/model";
import { isInside, isMarkdownPath } from "@/lib/memory/paths";

const USUAL_PLACE = /[\\/]\.claude[\\/]projects[\\/]([^\\/]+)[\\/]memory[\\/](.+)/;
const AGENT_PLACE = /[\\/]agent-memory(?:-local)?[\\/]/;

/** Which paths in a transcript concern memory, beyond the usual places. Plain data, for the worker. */
export interface Scope {
  projectsDirs: string[];
  folders: string[];
}

export function inScope(scope: Scope, file: string): boolean {
  if (file.includes("memory")) {
    if (USUAL_PLACE.test(file) || AGENT_PLACE.test(file)) return true;
    if (scope.projectsDirs.some((dir) => isProjectMemory(dir, file))) return true;
  }
  return scope.folders.some((folder) => isInside(folder, file));
}

const isProjectMemory = (projectsDir: string, file: string) =>
  isInside(projectsDir, file) && /^[\\/][^\\/]+[\\/]memory[\\/]./.test(file.slice(projectsDir.length));

const projectsDirsOf = (model: Model) =>
  model.configDirs.map(({ path }) => join(path, "projects")).flatMap((dir) => [...new Set([dir, realPath(dir)])]);

export function scopeOf(model: Model): Scope {
  const usual: Scope = { projectsDirs: projectsDirsOf(model), folders: [] };
  const paths = model.folders.filter(({ trusted }) => trusted).flatMap(({ path, aliases }) => [path, ...aliases]);
  return { ...usual, folders: [...new Set(paths)].filter((path) => !inScope(usual, join(path, "note.md"))) };
}

type FolderPlace = Pick<Folder, "path" | "aliases" | "kind" | "boundary">;

let latest = { key: "", locate: locatorFor([], []) };

/** From a path as a transcript names it to the real path of a note or an index here; null for any other file. */
export function locatorOf(model: Model) {
  const trusted = model.folders.filter((folder) => folder.trusted);
  const places = trusted.map(({ path, aliases, kind, boundary }) => ({ path, aliases, kind, boundary }));
  const links = trusted.flatMap(({ notes }) =>
    notes.flatMap(({ file, realFile }) => (file === realFile ? [] : realFile)),
  );
  const projectsDirs = projectsDirsOf(model);
  // Resolving thousands of paths is too slow to repeat after each save, and only these can change the answers.
  const key = JSON.stringify([projectsDirs, places, links]);
  if (key !== latest.key) latest = { key, locate: locatorFor(projectsDirs, places) };
  return latest.locate;
}

function locatorFor(projectsDirs: string[], places: FolderPlace[]) {
  const byDir = new Map(places.flatMap((place) => [place.path, ...place.aliases].map((dir) => [dir, place] as const)));
  const known = new Map<string, string | null>();

  const here = (named: string): string | null => {
    if (!isAbsolute(named) || named.includes("\0")) return null;
    const file = normalize(named);
    const holder = byDir.get(selfAndParents(file).find((dir) => dir !== file && byDir.has(dir)) ?? "");
    if (!holder && !projectsDirs.some((dir) => isProjectMemory(dir, file))) return null;
    if (holder?.kind !== "custom" && !isMarkdownPath(file)) return null;
    const real = realPath(file);
    return !holder?.boundary || holder.boundary.some((dir) => isInside(dir, real)) ? real : null;
  };
  // A home that came from another machine or a container names its notes by their old paths.
  const fromOtherHome = (named: string): string | null => {
    const [, slug = "", rest = ""] = USUAL_PLACE.exec(named) ?? [];
    const dir = slug && projectsDirs.find((projectsDir) => isDirectory(join(projectsDir, slug)));
    return dir ? here(join(dir, slug, "memory", ...rest.split(/[\\/]/))) : null;
  };
  return (named: string): string | null => {
    if (!known.has(named)) known.set(named, here(named) ?? fromOtherHome(named));
    return known.get(named) ?? null;
  };
}
