import { setFlagsFromString } from "node:v8";
import { messageOf } from "@/lib/memory/errors";
import { memoize } from "@/lib/memory/util/memoize";
import { Dashboard } from "@/lib/server/dashboard";
import { backgroundWork } from "@/lib/server/features";
import { HeadStart } from "./head-start";
import { currentLaunch, type Launch } from "./launch";

const start = memoize(async (launch: Launch) => {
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

  await dashboard.workspace.recover().catch(dashboard.warn);
  const headStart = new HeadStart(dashboard.model, () => {
    for (const work of backgroundWork) setImmediate(() => (async () => work(dashboard))().catch(dashboard.warn));
  });

  // Left alone, V8 lets a heap that is mostly notes' text grow to several times its size between collections.
  setFlagsFromString("--heap-growing-percent=20");
  // Not the model itself: whoever kept that would keep every note's first version alive.
  return { dashboard, headStart };
});

/** The running dashboard. The first call reads the model. */
export const started = () => start(currentLaunch());
