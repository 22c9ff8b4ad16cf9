import { baselineOf } from "@/lib/audit/hook/loose-ends";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import type { Environment } from "@/lib/disk/environment";
import type { MemoryDir } from "@/lib/disk/hook/memory-dirs";
import { TurnLog } from "@/lib/disk/hook/turn";
import { filesOf } from "@/lib/memory/lookup";
import { groupBy } from "@/lib/memory/util/group-by";
import { refusalOf } from "./before-write";
import type { HookAnswer, HookEvent } from "./event";
import { readInView } from "./in-view";

/** Refuses a command that sends a secret to memory. For any other, the end of the turn compares with how things are now. */
export async function beforeCommand(
  event: HookEvent,
  env: Environment,
  command: string,
  named: { memory: MemoryDir; isWrittenTo: boolean }[],
): Promise<HookAnswer> {
  const log = new TurnLog(env, event.conversation);
  for (const paths of groupBy(named, ({ memory }) => memory.dir).values()) {
    const { memory } = paths[0];
    const secrets = paths.some(({ isWrittenTo }) => isWrittenTo) ? await findSecrets(command) : [];
    const view = secrets.length || !log.has(memory.dir) ? readInView(event, env, memory) : null;
    if (!view) continue;
    // A command that takes a secret out has to name it.
    const added = secrets.filter(({ value }) => !filesOf(view.folder).some(({ text }) => text.includes(value)));
    if (added.length) return refusalOf(added, ({ kind }) => kind);
    log.add({ ...memory, baseline: await baselineOf(view) });
  }
  return {};
}
