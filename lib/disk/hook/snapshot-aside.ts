import { spawn } from "node:child_process";
import { dirname, join } from "node:path";
import type { Environment } from "@/lib/disk/environment";
import { listDir } from "@/lib/disk/files/look";

const PATIENCE_MS = 2000;
/** With more, a snapshot takes long enough to be felt after every turn. */
const FEW_PROJECTS = 100;

/**
 * Runs `snapshot` in a process that outlives this one. It is waited for only where it should be quick, so that the
 * version before Claude's next write is kept, and never for long.
 */
export function snapshotAside(env: Environment): Promise<void> {
  if (env.readOnly) return Promise.resolve();
  const flags = [
    ...env.configDirs.flatMap((dir) => ["--claude-dir", dir]),
    ...env.folders.flatMap((dir) => ["--folder", dir]),
    ...(env.transcripts ? [] : ["--no-transcripts"]),
  ];
  const isBusy = listDir(join(env.stateDir, "lock")).length > 0;
  const isLarge = env.configDirs.flatMap((dir) => listDir(join(dir, "projects"))).length > FEW_PROJECTS;
  const child = spawn(process.execPath, [process.argv[1] ?? "", "snapshot", ...flags], {
    // A process that stands in the project would keep Windows from renaming it.
    cwd: dirname(process.execPath),
    env: { ...process.env, MEMORY_DASHBOARD_HOME: env.stateDir },
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  child.unref();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, isBusy || isLarge ? 0 : PATIENCE_MS);
    const done = () => {
      clearTimeout(timer);
      resolve();
    };
    child.once("exit", done).once("error", done);
  });
}
