import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { errnoOf } from "@/lib/disk/fs-errors";
import { messageOf, UserError } from "@/lib/memory/errors";
import type { Access } from "./access";
import type { PageHandler } from "./pages";
import { sendError, sendJson, setGuardHeaders } from "./respond";

export type ApiHandler = (request: IncomingMessage, response: ServerResponse, path: string) => Promise<void>;

const PORTS_TRIED = 8;

/** The server with its guards. It needs none of the model, so it can listen before that is even loaded. */
export function createGuardedServer(access: Access, pages: PageHandler, api: () => Promise<ApiHandler>): Server {
  return createServer(async (request, response) => {
    try {
      setGuardHeaders(response);
      access.checkOrigin(request);
      const [path = "/"] = (request.url ?? "/").split("?", 1);
      const ticket = request.method === "POST" && /^\/api\/ui\/tickets\/([\w-]+)$/.exec(path)?.[1];
      if (ticket) return sendJson(response, { token: access.redeem(ticket, request) });
      if (!path.startsWith("/api/")) {
        if (request.method === "GET" || request.method === "HEAD") return await pages(request, response, path);
        throw new UserError("method-not-allowed", "Pages can only be read.");
      }
      access.checkToken(request);
      if (request.method === "POST" && path === "/api/ui/tickets")
        return sendJson(response, { ticket: access.issueTicket() });
      await (await api())(request, response, path);
    } catch (error) {
      sendError(response, error);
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
