import type { Calls } from "@/lib/server/features";

export type CallInput<Name extends keyof Calls> = Parameters<Calls[Name]["run"]>[0];
export type CallOutput<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]["run"]>>;

/** `code` is the server's error code, or "offline" when it did not answer. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

let redeeming: Promise<void> | undefined;

/** A browser that the command opened arrives with a one-use ticket, to be swapped for the token. */
async function redeemTicket(): Promise<void> {
  const ticket = sessionStorage.getItem("ticket");
  if (!ticket) return;
  sessionStorage.removeItem("ticket");
  const response = await fetch(`/api/ui/tickets/${encodeURIComponent(ticket)}`, { method: "POST" }).catch(() => null);
  if (response?.ok) localStorage.setItem("token", (await response.json()).token);
}

/** `fetch` with the token. Throws an `ApiError` for anything but success. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  await (redeeming ??= redeemTicket());
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")?.replace(/[^\w-]/g, "")}` };
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new ApiError("offline", "The dashboard is not running. Start it again with npx memory-dashboard.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: { code: "internal", message: response.statusText } }));
  throw new ApiError(error.code, error.message);
}

export const post = async <Output>(path: string, body: unknown): Promise<Output> =>
  (await request(`/api/ui/${path}`, { method: "POST", body: JSON.stringify(body) })).json();

export const call = <Name extends keyof Calls>(name: Name, input: CallInput<Name>) =>
  post<CallOutput<Name>>(`call/${name}`, input);
