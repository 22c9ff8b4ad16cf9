// Runs the route handlers under app/api on node:http, as Next would, so that the command need not start Next.
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { UserError } from "@/lib/memory/errors";
import type { RouteContext, RouteModule } from "./route";

/** By directory under `app`, such as `api/folders/[id]`. The build makes this table from the files. */
export type RouteTable = Record<string, () => Promise<RouteModule>>;

function decodeParam(param: string): string {
  try {
    return decodeURIComponent(param);
  } catch {
    throw new UserError("bad-request", "The address has a % that starts no valid escape. Write % as %25.");
  }
}

function patternOf(directory: string): RegExp {
  // Only the route for unknown addresses matches an empty rest.
  const rest = directory === "api/[...unknown]" ? "(?<$1>.*)" : "(?<$1>.+)";
  const source = directory.replace(/\[\.\.\.(\w+)\]/, rest).replace(/\[(\w+)\]/g, "(?<$1>[^/]+)");
  return new RegExp(`^/${source}$`);
}

/** As in Next, a fixed name wins over `[name]`, and that over `[...name]`. */
const rankOf = (directory: string) => directory.replace(/\[\.\.\.\w+\]/, "~~").replace(/\[\w+\]/g, "~");

function toRequest(incoming: IncomingMessage): Request {
  const { method = "GET", url = "/" } = incoming;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const body = method === "GET" || method === "HEAD" ? null : (Readable.toWeb(incoming) as ReadableStream);
  return new Request(`http://127.0.0.1${url}`, { method, headers, body, duplex: "half" } as RequestInit);
}

async function send(response: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  const reader = response.body?.getReader();
  const closed = once(outgoing, "close").then(
    () => reader?.cancel(),
    () => {},
  );
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    if (!outgoing.write(next.value)) await Promise.race([once(outgoing, "drain"), closed]);
  }
}

export function routeHandler(table: RouteTable) {
  const routes = Object.entries(table)
    .sort(([a], [b]) => (rankOf(a) < rankOf(b) ? -1 : 1))
    .map(([directory, load]) => ({ pattern: patternOf(directory), load }));

  return async (incoming: IncomingMessage, outgoing: ServerResponse, path: string): Promise<void> => {
    const route = routes.find(({ pattern }) => pattern.test(path));
    const handler = (await route?.load())?.[incoming.method as keyof RouteModule];
    if (!route || !handler) throw new UserError("method-not-allowed", `No route takes ${incoming.method}.`);

    const written = Object.entries(route.pattern.exec(path)?.groups ?? {});
    const context: RouteContext = {
      // Decoded when the handler asks, which is after its guards.
      get params() {
        return Promise.resolve(Object.fromEntries(written.map(([name, value]) => [name, decodeParam(value)])));
      },
      peerPort: incoming.socket.remotePort,
    };
    const request = toRequest(incoming);
    await send(await handler(request, context), outgoing);
    // A sender that is still writing would lose our answer if the connection closed now.
    if (!incoming.complete) await request.body?.pipeTo(new WritableStream()).catch(() => {});
    outgoing.end();
  };
}
