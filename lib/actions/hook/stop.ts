import type { Environment } from "@/lib/disk/environment";
import { snapshotAside } from "@/lib/disk/hook/snapshot-aside";
import { type Touch, TurnLog } from "@/lib/disk/hook/turn";
import { State } from "@/lib/disk/state/state";
import { groupBy } from "@/lib/memory/util/group-by";
import type { HookAnswer, HookEvent } from "./event";

const MOST_LISTED = 8;

/** Takes a snapshot, and asks once for what the turn left half done. */
export async function atEndOfTurn(event: HookEvent, env: Environment): Promise<HookAnswer> {
  if (new State(env.stateDir).problem) return {};
  const snapshot = snapshotAside(env);
  const touches = new TurnLog(env, event.conversation).take();
  const lines: string[] = [];
  for (const inFolder of event.isProlonged ? [] : groupBy(touches, ({ dir }) => dir).values()) {
    lines.push(...(await leftOpen(event, env, inFolder)));
  }
  await snapshot;
  return lines.length ? { forClaude: lines.join("\n") } : {};
}

async function leftOpen(event: HookEvent, env: Environment, touches: [Touch, ...Touch[]]): Promise<string[]> {
  const { describe, readInView, stillOn } = await import("./in-view");
  const { looseEnds } = await import("@/lib/audit/hook/loose-ends");
  const [first] = touches;
  const view = readInView(event, env, first);
  const originals = touches.filter((touch) => "file" in touch);
  const baseline = touches.find((touch) => "baseline" in touch)?.baseline ?? null;
  const open = view ? await stillOn(view, await looseEnds(view, { originals, baseline })) : [];
  if (!open.length) return [];
  return [
    `memory-dashboard: this turn left faults in ${first.dir}. Mend them, or tell the user why not. This is asked once.`,
    ...open.slice(0, MOST_LISTED).map((finding) => `- ${describe(finding)}`),
    ...(open.length > MOST_LISTED ? [`- And ${open.length - MOST_LISTED} more.`] : []),
  ];
}
