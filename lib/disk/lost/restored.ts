import type { State } from "@/lib/disk/state/state";
import { DAY_MS } from "@/lib/memory/text/dates";

/** On a new machine, memory arrives before the projects and agents that it is for. They get this long to follow. */
const AWAITED_MS = 90 * DAY_MS;

const RESTORED = {
  name: "restored-folders.json",
  empty: {} as Record<string, number>,
  keeps: (atMs: unknown) => typeof atMs === "number",
};

/** When each folder was restored from a backup, by real path, if that was lately. */
export const latelyRestored = (state: State) =>
  new Map(Object.entries(state.read(RESTORED)).filter(([, atMs]) => atMs > Date.now() - AWAITED_MS));

export function markRestored(state: State, paths: string[]): void {
  if (!paths.length) return;
  state.write(RESTORED, Object.fromEntries([...latelyRestored(state), ...paths.map((path) => [path, Date.now()])]));
}
