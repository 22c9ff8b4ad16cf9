import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { applyRetention } from "@/lib/disk/history/retention";
import { messageOf } from "@/lib/memory/errors";
import type { Dashboard } from "@/lib/server/dashboard";

/** Long enough for a rename, or a folder's deletion, to be seen as one change. */
const SETTLE_MS = 200;
const LOOKS_PER_CLEAN_UP = 200;
const FIRST_CLEAN_UP_MS = 20_000;

/** Keeps history level with the model. Looks run one at a time, and requests during one share the next. */
export function recordWhileRunning({ workspace, events, warn, withdraw, env }: Dashboard): void {
  if (env.readOnly || workspace.state.problem) return;
  let running: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  let isScheduled = false;
  let looks = 0;
  let failure: string | null = null;

  const look = (): Promise<void> => {
    waiting ??= running.then(async () => {
      running = waiting ?? running;
      waiting = undefined;
      try {
        const changes = await recordOutsideChanges(workspace);
        if (failure) withdraw(failure);
        failure = null;
        if (changes.length || !looks) events.changed();
        if (++looks % LOOKS_PER_CLEAN_UP === 0) await applyRetention(workspace);
      } catch (error) {
        failure = messageOf(error);
        warn(failure);
      }
    });
    return waiting;
  };

  workspace.onChange(() => {
    if (isScheduled) return;
    isScheduled = true;
    setTimeout(() => {
      isScheduled = false;
      void look();
    }, SETTLE_MS).unref();
  });
  void look();
  setTimeout(() => applyRetention(workspace).catch(warn), FIRST_CLEAN_UP_MS).unref();
}
