import type { Environment } from "@/lib/disk/environment";
import { type MemoryDir, memoryDirFinder } from "@/lib/disk/hook/memory-dirs";
import type { HookAnswer, HookEvent } from "./event";
import { pathsIn } from "./shell-paths";

/** Gives a function that tells the memory folder which holds a path. */
function memoryFinder(env: Environment, startDir: string): (path: string) => Promise<MemoryDir | null> {
  const find = memoryDirFinder(env, startDir);
  return async (path) => {
    const found = find(path);
    if (found?.kind !== "redirected") return found;
    const { OneProject } = await import("@/lib/disk/hook/one-project");
    return new OneProject(env, found.configDir, startDir).redirectHolding(path);
  };
}

/** Most events are about no memory, and are over before any more code is loaded. */
export async function answerEvent(event: HookEvent, env: Environment): Promise<HookAnswer> {
  const { name, file, command } = event;
  if (name === "SessionStart") return (await import("./start")).atStart(event, env);
  if (name === "Stop") return (await import("./stop")).atEndOfTurn(event, env);

  if (name === "PreToolUse" && command) {
    const paths = pathsIn(command, event.cwd, env);
    if (!paths.length) return {};
    const find = memoryFinder(env, event.startDir);
    const named = [];
    for (const { path, isWrittenTo } of paths) {
      const memory = await find(path);
      if (memory) named.push({ memory, isWrittenTo });
    }
    return named.length ? (await import("./shell")).beforeCommand(event, env, command, named) : {};
  }

  const memory = file && (await memoryFinder(env, event.startDir)(file));
  if (!memory) return {};
  if (name === "PreToolUse") return (await import("./before-write")).beforeWrite(event, file);
  if (name === "PostToolUse") return (await import("./after-write")).afterWrite(event, env, file, memory);
  return {};
}
