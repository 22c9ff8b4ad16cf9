// Whether a path may be in memory, from its spelling and a few small files. Every write that Claude makes waits for
// this, so it loads next to nothing, and leaves the last word to `one-project.ts`.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Environment, expandHome } from "@/lib/disk/environment";
import { clientSlug, managedDir, pathKey } from "@/lib/disk/system/system";
import { isInside } from "@/lib/memory/paths";

export interface MemoryDir {
  dir: string;
  /** A "redirected" one is only named by a setting, which may not be the one in force. */
  kind: "project" | "redirected" | "agent" | "custom";
  configDir: string;
}

const IN_CONFIG = /^[\\/](?:projects[\\/][^\\/]+[\\/]memory|(agent-memory)[\\/][^\\/]+)(?=$|[\\/])/i;
const OF_AN_AGENT = /^.*?[\\/]\.claude[\\/]agent-memory(?:-local)?[\\/][^\\/]+(?=$|[\\/])/i;
const LARGEST_SETTINGS = 8 * 1024 * 1024;

const holds = (dir: string, path: string) => isInside(pathKey(dir), pathKey(path));

/** Gives a function that tells the memory folder which holds a path, for a conversation that began in `startDir`. */
export function memoryDirFinder(env: Environment, startDir: string): (path: string) => MemoryDir | null {
  const places = placesAround(startDir);
  const named = env.configDirs.flatMap((configDir): MemoryDir[] => [
    // The project's own folder may be a link, and be written to by its real path.
    ...places.map((place) => ({
      dir: join(configDir, "projects", clientSlug(place), "memory"),
      kind: "project" as const,
      configDir,
    })),
    ...redirects(env, configDir, places).map((dir) => ({ dir, kind: "redirected" as const, configDir })),
    ...env.folders.map((dir) => ({ dir, kind: "custom" as const, configDir })),
  ]);
  const linked = named.filter(({ dir }) => existsSync(dir)).map((found) => ({ ...found, dir: real(found.dir) }));
  const isUncertain = ({ kind }: MemoryDir) => Number(kind === "redirected");
  const surestFirst = [...named, ...linked].sort((a, b) => isUncertain(a) - isUncertain(b));
  const find = (path: string) => bySpelling(env, path) ?? surestFirst.find(({ dir }) => holds(dir, path)) ?? null;
  return (path) => find(path) ?? find(real(path));
}

function bySpelling({ configDirs }: Environment, path: string): MemoryDir | null {
  for (const configDir of configDirs) {
    const config = [configDir, real(configDir)].find((dir) => holds(dir, path));
    const [below, isAgents] = (config && IN_CONFIG.exec(path.slice(config.length))) || [];
    if (below) return { dir: config + below, kind: isAgents ? "agent" : "project", configDir };
  }
  const [dir] = OF_AN_AGENT.exec(path) ?? [];
  return dir ? { dir, kind: "agent", configDir: configDirs[0] ?? "" } : null;
}

/** The directories that Claude may key memory on or take settings from: those above, and a worktree's repository. */
function placesAround(startDir: string): string[] {
  const places: string[] = [];
  for (let dir = real(startDir); !places.includes(dir); dir = dirname(dir)) {
    places.push(dir);
    const repository = /^gitdir: *(.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(textOf(join(dir, ".git")))?.[1];
    if (repository && !holds(resolve(dir, repository), dir)) places.push(resolve(dir, repository));
  }
  return places;
}

function redirects({ home }: Environment, configDir: string, places: string[]): string[] {
  const dropIns = join(managedDir(), "managed-settings.d");
  const files = [
    join(configDir, "settings.json"),
    ...places.flatMap((dir) => ["settings.json", "settings.local.json"].map((name) => join(dir, ".claude", name))),
    join(managedDir(), "managed-settings.json"),
    ...(existsSync(dropIns) ? readdirSync(dropIns).map((name) => join(dropIns, name)) : []),
  ];
  return files.flatMap((file) => {
    const value = /"autoMemoryDirectory"\s*:\s*("(?:[^"\\\n]|\\["\\/]|\\u[\da-f]{4})*")/i.exec(textOf(file))?.[1];
    return value ? resolve(expandHome(JSON.parse(value), home)) : [];
  });
}

/** Empty for anything but a small file. */
function textOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    const bytes = stats?.isFile() && stats.size < LARGEST_SETTINGS ? readFileSync(file) : null;
    return bytes?.toString(bytes[0] === 0xff ? "utf16le" : "utf8") ?? "";
  } catch {
    return "";
  }
}

/** Resolves links in as much of the path as exists. */
function real(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}
