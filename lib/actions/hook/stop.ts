import type { Environment } from "@/lib/disk/environment";
import { snapshotAside } from "@/lib/disk/hook/snapshot-aside";
import { type Touch, takeTouches } from "@/lib/disk/hook/turn";
import { State } from "@/lib/disk/state/state";
import { groupBy } from "@/lib/memory/util/group-by";
import type { HookAnswer, HookEvent } from "./event";

const MOST_LISTED = 8;

/** Takes a snapshot, and asks once for what the turn left half done. */
export async function atEndOfTurn(event: HookEvent, env: Environment): Promise<HookAnswer> {
  const state = new State(env.stateDir);
  if (state.problem) return {};
  const snapshot = snapshotAside(env);
  const touches = takeTouches(state, event.conversation);
  const lines: string[] = [];
  for (const inFolder of event.isProlonged ? [] : groupBy(touches, ({ dir }) => dir).values()) {
    lines.push(...(await leftOpen(event, env, inFolder)));
  }
  await snapshot;
  return lines.length ? { forClaude: lines.join("\n") } : {};
}

async function leftOpen(event: HookEvent, env: Environment, touches: [Touch, ...Touch[]]): Promise<string[]> {
  // What another conversation or the user did meanwhile is not this one's to mend.
  const mayBeOwn = (id: string) => touches.some(({ added, before }) => added?.includes(id) ?? !before.includes(id));
  if (touches.every(({ added }) => added?.length === 0)) return [];
  const { describe, readInView } = await import("./in-view");
  const { isWorthSaying, looseEnds } = await import("@/lib/audit/made-wrong");
  const [first] = touches;
  const view = readInView(event, env, first);
  const open = (view ? await looseEnds(view) : []).filter(
    (finding) => isWorthSaying(finding) && mayBeOwn(finding.id) && !first.before.includes(finding.id),
  );
  if (!open.length) return [];
  return [
    `memory-dashboard: this turn left faults in ${first.dir}. Mend them, or tell the user why not. This is asked once.`,
    ...open.slice(0, MOST_LISTED).map((finding) => `- ${describe(finding)}`),
    ...(open.length > MOST_LISTED ? [`- And ${open.length - MOST_LISTED} more.`] : []),
  ];
}
