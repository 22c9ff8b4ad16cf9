import { setFlagsFromString } from "node:v8";
import { type Environment, refuseIfReadOnly } from "@/lib/disk/environment";
import { messageOf, UserError } from "@/lib/memory/errors";
import { Dashboard } from "@/lib/server/dashboard";
import { features } from "@/lib/server/features";
import { uiRoutes } from "@/lib/server/ui-routes";
import { HeadStart } from "./head-start";
import type { ApiHandler } from "./listen";
import { readJson, sendJson } from "./respond";

const routes = [...features.flatMap((feature) => feature.routes ?? []), ...uiRoutes];

function decodeParam(param: string): string {
  try {
    return decodeURIComponent(param);
  } catch {
    throw new UserError("bad-request", "The address has a % that starts no valid escape. Write % as %25.");
  }
}

/** Reads the model and returns the handler for everything under `/api`. */
export async function startApi(env: Environment, about: Dashboard["about"]) {
  const dashboard = new Dashboard(env, about);
  await dashboard.workspace.recover().catch(dashboard.warn);

  // A fault in a timer or a watch must not take the server, and the edits in its tabs, along.
  process.on("uncaughtException", (error) => dashboard.warn(`Background work failed: ${messageOf(error)}`));

  const headStart = new HeadStart(dashboard.model, () => {
    for (const { start } of features) setImmediate(() => (async () => start?.(dashboard))().catch(dashboard.warn));
  });

  // Left alone, V8 lets a heap that is mostly notes' text grow to several times its size between collections.
  setFlagsFromString("--heap-growing-percent=20");

  const handle: ApiHandler = async (request, response, path) => {
    const onPath = routes.filter((route) => route.path.test(path));
    const route = onPath.find(({ method }) => method === request.method);
    if (!onPath.length) throw new UserError("not-found", "There is no such route.");
    if (!route)
      throw new UserError("method-not-allowed", `This route takes ${onPath.map(({ method }) => method).join(", ")}.`);
    if (route.method !== "GET" && route.method !== "POST") refuseIfReadOnly(dashboard.env);

    const params = (route.path.exec(path)?.slice(1) ?? []).map(decodeParam);
    const query = new URLSearchParams(request.url?.slice(path.length));
    const body = await headStart.during(() =>
      route.run({ dashboard, params, query, request, response, json: () => readJson(request) }),
    );
    if (!response.headersSent) sendJson(response, body);
  };
  // Not the model itself: whoever kept that would keep every note's first version alive.
  return { handle, dashboard, idle: dashboard.workspace.lock.idle };
}
