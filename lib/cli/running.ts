import { request } from "node:http";
import { json } from "node:stream/consumers";
import { idOf } from "@/lib/disk/files/look";
import { State } from "@/lib/disk/state/state";
import { isRunning } from "@/lib/disk/state/ticket";
import type { Invocation } from "./invocation";

interface Launch {
  pid: number;
  port: number;
  token: string;
}

/** A launch is reused only by one with the same version, directories and flags. */
function recordFor({ env, version }: Invocation) {
  const key = idOf(JSON.stringify([version, env.home, env.configDirs, env.folders, env.readOnly, env.transcripts]));
  return { name: `running/${key}.json`, empty: {} as Partial<Launch> };
}

/** The dashboard that is already running, with a fresh ticket for the browser. */
export async function findRunning(invocation: Invocation) {
  const { pid, port, token } = new State(invocation.env.stateDir).read(recordFor(invocation));
  if (!pid || !port || !token || !isRunning(pid)) return null;
  const answer = await new Promise<unknown>((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port,
      method: "POST",
      path: "/api/ui/tickets",
      signal: AbortSignal.timeout(10_000),
    };
    request({ ...options, headers: { Authorization: `Bearer ${token}` }, agent: false }, (response) =>
      resolve(json(response)),
    )
      .on("error", reject)
      .end();
  }).catch(() => null);
  const ticket = (answer as { ticket?: unknown } | null)?.ticket;
  return typeof ticket === "string" && /^[\w-]+$/.test(ticket) ? { port, token, ticket } : null;
}

export function recordRunning(invocation: Invocation, launch: Launch): void {
  const state = new State(invocation.env.stateDir);
  const record = recordFor(invocation);
  try {
    state.write(record, launch);
    process.on("exit", () => state.read(record).pid === launch.pid && state.remove(record));
  } catch {
    // Without the record, a second launch only starts a second dashboard.
  }
}
