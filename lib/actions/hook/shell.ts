import { looseEnds } from "@/lib/audit/made-wrong";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import type { Environment } from "@/lib/disk/environment";
import type { MemoryDir } from "@/lib/disk/hook/memory-dirs";
import { recordTouch } from "@/lib/disk/hook/turn";
import { State } from "@/lib/disk/state/state";
import { filesOf } from "@/lib/memory/lookup";
import { groupBy } from "@/lib/memory/util/group-by";
import { refusalOf } from "./before-write";
import type { HookAnswer, HookEvent, NamedPath } from "./event";
import { idsOf, readInView } from "./in-view";

/** Refuses a command that sends a secret to memory. For any other, the end of the turn compares with how things are now. */
export async function beforeCommand(
  event: HookEvent,
  env: Environment,
  command: string,
  named: (NamedPath & { memory: MemoryDir })[],
): Promise<HookAnswer> {
  for (const paths of groupBy(named, ({ memory }) => memory.dir).values()) {
    const { memory } = paths[0];
    const view = readInView(event, env, memory);
    if (!view) continue;
    const secrets = paths.some(({ isWrittenTo }) => isWrittenTo) ? await findSecrets(command) : [];
    // A command that takes a secret out has to name it.
    const added = secrets.filter(({ value }) => !filesOf(view.folder).some(({ text }) => text.includes(value)));
    if (added.length) return refusalOf(added, ({ kind }) => kind);
    const before = idsOf(await looseEnds(view));
    recordTouch(new State(env.stateDir), event.conversation, { ...memory, before, added: null });
  }
  return {};
}
