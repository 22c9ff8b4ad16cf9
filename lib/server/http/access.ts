// Who may talk to this launch of the server.
import { timingSafeEqual } from "node:crypto";
import { isFromAnotherAccount } from "@/lib/disk/system/socket-owner";
import { UserError } from "@/lib/memory/errors";
import { type Launch, newSecret } from "./launch";

const TICKET_MS = 120_000;

/** Refuses a request made for another name (DNS rebinding) or by another site's page. */
export function checkOrigin({ port }: Launch, host: string | null = null, origin: string | null = null): void {
  if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) {
    throw new UserError("forbidden", `Open this dashboard at http://127.0.0.1:${port}/.`);
  }
  if (origin !== null && origin !== `http://${host}`) {
    throw new UserError("forbidden", "Other sites may not call this dashboard.");
  }
}

export function checkToken({ token }: Launch, authorization: string | null): void {
  const given = Buffer.from(/^Bearer (.*)/i.exec(authorization ?? "")?.[1] ?? "");
  const own = Buffer.from(token);
  if (given.length === own.length && timingSafeEqual(given, own)) return;
  throw new UserError("unauthorized", "Send the token that memory-dashboard printed, as Authorization: Bearer TOKEN.");
}

/** A browser's arguments show in the process list, so it is opened with a one-use ticket instead of the token. */
export function issueTicket({ tickets }: Launch): string {
  const ticket = newSecret();
  tickets.set(ticket, Date.now() + TICKET_MS);
  return ticket;
}

/** `peerPort` tells whose browser asks, where the host knows it. */
export function redeemTicket({ tickets, token, port }: Launch, ticket: string, peerPort?: number): string {
  const isValid = (tickets.get(ticket) ?? 0) > Date.now();
  if (!isValid || (peerPort !== undefined && isFromAnotherAccount(peerPort, port))) {
    throw new UserError("unauthorized", "This link has been used already. Open the one printed in the terminal.");
  }
  tickets.delete(ticket);
  return token;
}
