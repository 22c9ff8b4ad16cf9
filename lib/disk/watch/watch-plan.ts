import { dirname, join } from "node:path";
import { installedPluginsFile } from "@/lib/disk/client/plugins";
import { claudeJsonFiles } from "@/lib/disk/discovery/known-paths";
import { realPath } from "@/lib/disk/files/look";
import { checkoutRoot } from "@/lib/disk/repository";
import { isSilentDrive, isWindows, isWsl, managedDir } from "@/lib/disk/system/system";
import { instructionFiles, linkedFilesOf } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

/** What to watch. Directories are watched one by one, since transcripts and repositories are far too big to recurse. */
export interface WatchPlan {
  /** Any change in one of these directories is a change to a folder's files. */
  contents: Set<string>;
  /** Any change in one of these may add or remove a project, folder or instruction file. */
  containers: Set<string>;
  /** So may a change to one of these very paths, whether it exists yet or not. */
  landmarks: Set<string>;
}

const IN_PROJECT = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".git"];
const IN_CLAUDE_DIR = ["CLAUDE.md", "settings.json", "settings.local.json"];
const CONTAINERS = ["rules", "agents", "agent-memory", "agent-memory-local"];

export function planWatch(model: Model): WatchPlan {
  const plan: WatchPlan = { contents: new Set(), containers: new Set(), landmarks: new Set() };
  // The directories above a landmark are landmarks too: renaming one moves everything under it.
  const mark = (path: string) => {
    const isTop = path === model.home || dirname(dirname(path)) === dirname(path);
    if (isTop || plan.landmarks.has(path)) return;
    plan.landmarks.add(path);
    mark(dirname(path));
  };
  const markClaudeDir = (dir: string, more: string[] = []) => {
    for (const name of [...IN_CLAUDE_DIR, ...CONTAINERS, ...more]) mark(join(dir, name));
    for (const name of CONTAINERS) plan.containers.add(join(dir, name));
  };

  for (const { path } of model.configDirs) {
    markClaudeDir(path, ["projects", "memory"]);
    plan.containers.add(join(path, "projects"));
    claudeJsonFiles(path).forEach(mark);
    mark(installedPluginsFile(path));
  }
  for (const name of ["CLAUDE.md", "managed-settings.json", "managed-settings.d"]) mark(join(managedDir(), name));
  plan.containers.add(join(managedDir(), "managed-settings.d"));
  for (const project of model.projects) {
    for (const dir of project.slugDirs) mark(join(dir, "memory"));
    if (project.status === "missing") mark(project.displayPath);
    for (const dir of project.root && project.path ? [project.path, ...project.workDirs] : []) {
      for (const name of IN_PROJECT) mark(join(dir, name));
      mark(join(dirname(dir), "CLAUDE.md"));
      markClaudeDir(join(dir, ".claude"));
    }
  }
  for (const { file, realFile, scope, untrustedTarget } of instructionFiles(model).values()) {
    if (untrustedTarget) continue;
    [file, realFile].forEach(mark);
    if (scope === "rule") plan.containers.add(dirname(file));
  }
  for (const folder of model.folders.filter(({ trusted }) => trusted)) {
    [folder.path, ...folder.aliases].forEach(mark);
    const linked = linkedFilesOf(folder);
    for (const dir of [folder.path, ...folder.dirs, ...linked.map(({ realFile }) => dirname(realFile))])
      plan.contents.add(dir);
  }
  return plan;
}

/** Which directories may be watched. The rest must be polled. */
export function watchableIn({ home, configDirs }: Model): (dir: string) => boolean {
  if (isWsl()) return (dir) => !isSilentDrive(realPath(dir));
  if (!isWindows()) return () => true;
  // Windows refuses to rename any directory above a watched one, so only the client's own are watched.
  const outsideRepositories = configDirs.filter(({ path }) => isInside(checkoutRoot(path) ?? home, home));
  return (dir) => outsideRepositories.some(({ path }) => isInside(path, realPath(dir)));
}
