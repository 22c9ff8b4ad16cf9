import type { Environment } from "@/lib/disk/environment";
import { OneProject } from "@/lib/disk/hook/one-project";
import { snapshotAside } from "@/lib/disk/hook/snapshot-aside";
import { outlineFolder } from "@/lib/disk/model/read-folder";
import { State } from "@/lib/disk/state/state";
import type { HookAnswer, HookEvent } from "./event";

/** Takes a snapshot, and tells the user of memory that this project has lost. */
export async function atStart(event: HookEvent, env: Environment): Promise<HookAnswer> {
  const isTooOld = new State(env.stateDir).problem !== null;
  const snapshot = isTooOld ? null : snapshotAside(env);
  const messages = event.source === "compact" ? [] : await lostMemory(event, env).catch(() => []);
  if (isTooOld) {
    messages.unshift(
      `The memory-dashboard plugin is too old to write to ${env.stateDir}, so it keeps no history. ` +
        "Update it with: npx memory-dashboard@latest plugin install",
    );
  }
  await snapshot;
  return messages.length ? { forUser: messages.join("\n") } : {};
}

async function lostMemory({ startDir }: HookEvent, env: Environment): Promise<string[]> {
  // The folder then has a name of the user's choosing, and the one named after the path is rightly empty.
  if (env.variables.CLAUDE_CODE_PROJECT_DIR_NAME) return [];
  const project = new OneProject(env, env.configDirs[0] ?? "", startDir);
  if (project.settings.disabledBy || !project.own.trusted) return [];
  const { folder, noteCount } = outlineFolder(project.own);
  if (noteCount || folder.index?.text.trim()) return [];
  return (await import("./stranded")).offersFor(env, project.root);
}
