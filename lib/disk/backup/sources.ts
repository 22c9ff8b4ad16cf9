import { join } from "node:path";
import type { Environment } from "@/lib/disk/environment";
import { isDirectory, listDir, lstatOf, realPath, subDirs } from "@/lib/disk/files/look";
import { typedDirectory } from "@/lib/disk/lost/complete-directory";
import { ADDED_SOURCES } from "@/lib/disk/model/read-model";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { isInside } from "@/lib/memory/paths";

export type Source = (typeof ADDED_SOURCES.empty)[number];

const CONFIG_MARKERS = ["projects", "agent-memory", "CLAUDE.md", "settings.json", ".claude.json"];
const looksLikeConfig = (dir: string) => CONFIG_MARKERS.some((name) => lstatOf(join(dir, name)));

/** Every place we look. Only those added in the dashboard can be removed there. */
export function listSources({ env, state }: Workspace) {
  const given: Source[] = [
    ...env.configDirs.map((path) => ({ kind: "config" as const, path })),
    ...env.folders.map((path) => ({ kind: "folder" as const, path })),
  ];
  const added = state.read(ADDED_SOURCES).filter((source) => typeof source?.path === "string");
  return [...given, ...added.filter(({ path }) => !given.some((source) => source.path === path))].map((source) => ({
    ...source,
    added: !given.includes(source),
    exists: isDirectory(source.path),
  }));
}

/** Config directories that we do not look in yet: `~/.claude-*` and, under WSL, those of the Windows side. */
export function suggestConfigDirs(workspace: Workspace, drives = "/mnt"): string[] {
  const known = new Set(workspace.model.configDirs.map(({ path }) => realPath(path)));
  return [workspace.env.home, ...windowsHomes(workspace.env, drives)]
    .flatMap((home) => listDir(home).flatMap(({ name }) => (/^\.claude(?:$|[-_])/.test(name) ? join(home, name) : [])))
    .filter((dir) => !known.has(realPath(dir)) && looksLikeConfig(dir))
    .sort();
}

function windowsHomes({ variables }: Environment, drives: string): string[] {
  if (!variables.WSL_DISTRO_NAME && !variables.WSL_INTEROP) return [];
  const users = subDirs(drives).flatMap((drive) => (drive.length === 1 ? join(drives, drive, "Users") : []));
  return users.flatMap((dir) => subDirs(dir).map((name) => join(dir, name)));
}

export function addSource(workspace: Workspace, { kind, path: typed }: Source): void {
  const { home, configDirs } = workspace.model;
  const path = typedDirectory(typed, home);
  const real = realPath(path);
  const refuse = (why: string) => new UserError("bad-request", `${path} ${why}.`);
  if (!isDirectory(path)) throw refuse("is not a directory");
  if (listSources(workspace).some((source) => realPath(source.path) === real)) throw refuse("is already in the list");
  if (kind === "config" && !looksLikeConfig(path)) {
    throw refuse("is not a Claude Code config directory: it has no projects folder, CLAUDE.md or settings.json");
  }
  if (kind === "folder" && [home, ...configDirs.map((dir) => dir.path)].some((dir) => isInside(real, realPath(dir)))) {
    throw refuse("holds your home or config directory. Choose the memory folder itself");
  }
  workspace.state.update(ADDED_SOURCES, (sources) => [...sources, { kind, path }]);
  workspace.rescan();
}

/** Only stops looking there. */
export function removeSource(workspace: Workspace, path: string): void {
  workspace.state.update(ADDED_SOURCES, (sources) => sources.filter((source) => source?.path !== path));
  workspace.rescan();
}
