import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { errnoOf } from "@/lib/disk/files/fs-errors";
import { messageOf, UserError } from "@/lib/memory/errors";
import { checkOrigin } from "./access";
import { type RouteTable, routeHandler } from "./adapter";
import { currentLaunch } from "./launch";
import type { PageHandler } from "./pages";
import { errorAnswer, GUARD_HEADERS } from "./respond";

const PORTS_TRIED = 8;

/** The command's own host for the pages and routes. It needs none of the model, so it can listen before that is read. */
export function createHost(pages: PageHandler, table: RouteTable): Server {
  const routes = routeHandler(table);
  return createServer(async (request, response) => {
    const { method, url = "/", headers } = request;
    const [path = "/"] = url.split("?", 1);
    try {
      if (path.startsWith("/api/")) return await routes(request, response, path);
      for (const [name, value] of Object.entries(GUARD_HEADERS)) response.setHeader(name, value);
      checkOrigin(currentLaunch(), headers.host, headers.origin);
      if (method !== "GET" && method !== "HEAD") throw new UserError("method-not-allowed", "Pages can only be read.");
      await pages(request, response, path);
    } catch (error) {
      const { status, body } = errorAnswer(error);
      if (response.headersSent) response.destroy();
      else
        response.writeHead(status, { ...GUARD_HEADERS, "Content-Type": "application/json" }).end(JSON.stringify(body));
    }
  });
}

/** Listens on loopback only, on the wanted port or the next free one. */
export async function listenOnFreePort(server: Server, wanted: number): Promise<number> {
  for (let port = wanted; ; port = port - wanted < PORTS_TRIED && port < 65_535 ? port + 1 : 0) {
    try {
      await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const isTaken = port !== 0 && ["EADDRINUSE", "EACCES"].includes(errnoOf(error) ?? "");
      if (!isTaken) throw new UserError("busy", `Could not listen on 127.0.0.1: ${messageOf(error)}`);
    } finally {
      server.removeAllListeners("error");
    }
  }
}
