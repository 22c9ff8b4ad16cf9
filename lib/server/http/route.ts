import { refuseIfReadOnly } from "@/lib/disk/environment";
import { UserError } from "@/lib/memory/errors";
import type { Dashboard } from "@/lib/server/dashboard";
import { checkOrigin, checkToken } from "./access";
import { currentLaunch, type Launch } from "./launch";
import { errorAnswer, GUARD_HEADERS } from "./respond";
import type { starting } from "./start";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;
type Method = (typeof METHODS)[number];

/** What Next passes to a route handler. Our own host also knows the port that the request came from. */
export interface RouteContext {
  params: Promise<Record<string, string | string[]>>;
  peerPort?: number;
}

export type RouteModule = Record<Method, (request: Request, context: RouteContext) => Promise<Response>>;

export interface Asked {
  request: Request;
  launch: Launch;
  /** The address's dynamic parts, decoded. A catch-all's are joined with `/`. */
  param(name: string): string;
  peerPort?: number;
}

/** What it returns is sent as JSON, unless it is a Response. */
type Answer = (asked: Asked) => unknown;

/**
 * The handlers of one `route.ts`, behind the guards. There is one for every method, so that a wrong one is refused in our
 * own words and not by the host.
 */
export function guarded(answers: Partial<Record<Method, Answer>>, { needsToken = true } = {}): RouteModule {
  async function answer(request: Request, context: RouteContext): Promise<Response> {
    const launch = currentLaunch();
    const { headers, method } = request;
    checkOrigin(launch, headers.get("host"), headers.get("origin"));
    if (needsToken) checkToken(launch, headers.get("authorization"));

    const allowed = Object.keys(answers);
    const run = answers[method as Method];
    if (!allowed.length) throw new UserError("not-found", "There is no such route.");
    if (!run) throw new UserError("method-not-allowed", `This route takes ${allowed.join(", ")}.`);
    if (method !== "GET" && method !== "POST") refuseIfReadOnly(launch.env);

    const parts = await context.params;
    const param = (name: string) => [parts[name] ?? ""].flat().join("/");
    const body = await run({ request, launch, param, peerPort: context.peerPort });
    return body instanceof Response ? body : json(body ?? null);
  }

  async function handler(request: Request, context: RouteContext): Promise<Response> {
    const response = await answer(request, context).catch((error) => {
      const { body, status } = errorAnswer(error);
      return json(body, status);
    });
    for (const [name, value] of Object.entries(GUARD_HEADERS)) response.headers.set(name, value);
    return response;
  }
  return Object.fromEntries(METHODS.map((method) => [method, handler])) as RouteModule;
}

function json(body: unknown, status = 200): Response {
  const bytes = Buffer.from(JSON.stringify(body));
  // With its length known, a refusal can be read while the request is still arriving.
  const headers = { "Content-Type": "application/json; charset=utf-8", "Content-Length": String(bytes.length) };
  return new Response(bytes, { status, headers });
}

/** For an answer that needs the user's memory. It waits until that has been read. */
export const withDashboard =
  (answer: (dashboard: Dashboard, asked: Asked) => unknown): Answer =>
  async (asked) => {
    const { dashboard, headStart } = await (await import("./start")).started();
    return headStart.during(() => answer(dashboard, asked));
  };

/** For an answer that must not wait for the notes, and so must not ask for the model. */
export const whileStarting =
  (answer: (start: ReturnType<typeof starting>) => unknown): Answer =>
  async () =>
    answer((await import("./start")).starting());
