import { setImmediate as yieldToOthers } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { Outline } from "@/lib/disk/model/read-model";
import { messageOf } from "@/lib/memory/errors";
import { memoize } from "@/lib/memory/util/memoize";
import { Dashboard } from "@/lib/server/dashboard";
import { HeadStart } from "./head-start";
import { currentLaunch, type Launch } from "./launch";

/** With fewer notes, everything is read and checked before an outline or a thread could help. */
const MANY_NOTES = 1000;
const READING = "Reading notes";

const start = memoize((launch: Launch) => {
  const dashboard = new Dashboard(launch.env, launch.about);

  // A fault in a timer or a watch must not take the server, and the edits in its tabs, along.
  const warnOfFault = (error: unknown) => dashboard.warn(`Background work failed: ${messageOf(error)}`);
  process.on("uncaughtException", warnOfFault);
  // Under `next dev` this module runs again whenever the server's code changes.
  launch.stop?.();
  launch.stop = () => {
    process.off("uncaughtException", warnOfFault);
    dashboard.stop();
  };

  const { workspace } = dashboard;
  const outlined = workspace
    .recover()
    .catch(dashboard.warn)
    .then(() => workspace.outline());
  const running = {
    dashboard,
    /** What a page can draw while the notes are read. Null once they are, and for a small home. */
    outline: outlined.then(
      (outline) => (outline.noteTotal < MANY_NOTES ? null : outline),
      // Whoever waits for `ready` is told the cause.
      () => null,
    ),
    ready: outlined.then(async (outline) => {
      await readNotes(dashboard, outline);
      running.outline = Promise.resolve(null);
      return { dashboard, headStart: await startBackgroundWork(dashboard) };
    }),
  };
  return running;
});

async function readNotes({ workspace, events }: Dashboard, outline: Outline): Promise<void> {
  if (outline.noteTotal < MANY_NOTES) return workspace.fillIn(outline, () => {});
  // Pages that wait for the outline get it first.
  await yieldToOthers();
  const { auditAhead } = await import("@/lib/actions/audit/findings");
  const check = await auditAhead(outline.withoutNotes);
  const total = outline.withoutNotes.folders.length;
  let done = 0;
  await workspace.fillIn(outline, (folder) => {
    check(folder);
    events.progress(READING, ++done, total);
  });
}

async function startBackgroundWork(dashboard: Dashboard): Promise<HeadStart> {
  const { backgroundWork } = await import("@/lib/server/features");
  return new HeadStart(dashboard.model, () => {
    // Left alone, V8 lets a heap that is mostly notes' text grow to several times its size between collections.
    setFlagsFromString("--heap-growing-percent=20");
    for (const work of backgroundWork) setImmediate(() => (async () => work(dashboard))().catch(dashboard.warn));
  });
}

/** The dashboard, whose model may not be read yet. The first call starts reading it. */
export const starting = () => start(currentLaunch());

/** The dashboard, once every note is read. */
export const started = () => starting().ready;
