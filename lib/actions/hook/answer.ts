import type { Environment } from "@/lib/disk/environment";
import { memoryDirFinder } from "@/lib/disk/hook/memory-dirs";
import { type HookAnswer, type HookEvent, pathsIn } from "./event";

/** Most events are about no memory, and are over before any more code is loaded. */
export async function answerEvent(event: HookEvent, env: Environment): Promise<HookAnswer> {
  const { name, file, command } = event;
  if (name === "SessionStart") return (await import("./start")).atStart(event, env);
  if (name === "Stop") return (await import("./stop")).atEndOfTurn(event, env);

  if (name === "PreToolUse" && command) {
    const paths = pathsIn(command, event.cwd, env);
    const find = paths.length ? memoryDirFinder(env, event.startDir) : () => null;
    const named = paths.flatMap((path) => {
      const memory = find(path.path);
      return memory ? { ...path, memory } : [];
    });
    return named.length ? (await import("./shell")).beforeCommand(event, env, command, named) : {};
  }

  const memory = file && memoryDirFinder(env, event.startDir)(file);
  if (!memory) return {};
  if (name === "PreToolUse") return (await import("./before-write")).beforeWrite(event, env, file, memory);
  if (name === "PostToolUse") return (await import("./after-write")).afterWrite(event, env, file, memory);
  return {};
}
