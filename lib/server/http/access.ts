import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isFromAnotherAccount } from "@/lib/disk/socket-owner";
import { UserError } from "@/lib/memory/errors";

const TICKET_MS = 120_000;

const secret = () => randomBytes(24).toString("base64url");

/** Decides who may talk to this launch of the server. */
export class Access {
  readonly token = secret();
  private readonly tickets = new Map<string, number>();

  /** Refuses a request made for another name (DNS rebinding) or by another site's page. */
  checkOrigin({ headers, socket }: IncomingMessage): void {
    const isOurs = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(headers.host ?? "");
    if (!isOurs) throw new UserError("forbidden", `Open this dashboard at http://127.0.0.1:${socket.localPort}/.`);
    if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
      throw new UserError("forbidden", "Other sites may not call this dashboard.");
    }
  }

  checkToken({ headers }: IncomingMessage): void {
    const [given, own] = [
      Buffer.from(/^Bearer (.*)/i.exec(headers.authorization ?? "")?.[1] ?? ""),
      Buffer.from(this.token),
    ];
    if (given.length === own.length && timingSafeEqual(given, own)) return;
    throw new UserError(
      "unauthorized",
      "Send the token that memory-dashboard printed, as Authorization: Bearer TOKEN.",
    );
  }

  /** A browser's arguments show in the process list, so it is opened with a one-use ticket instead of the token. */
  issueTicket(): string {
    const ticket = secret();
    this.tickets.set(ticket, Date.now() + TICKET_MS);
    return ticket;
  }

  redeem(ticket: string, { socket }: IncomingMessage): string {
    const isValid = (this.tickets.get(ticket) ?? 0) > Date.now();
    if (!isValid || isFromAnotherAccount(socket.remotePort ?? 0, socket.localPort ?? 0)) {
      throw new UserError("unauthorized", "This link has been used already. Open the one printed in the terminal.");
    }
    this.tickets.delete(ticket);
    return this.token;
  }
}
