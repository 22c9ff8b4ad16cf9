import { randomBytes } from "node:crypto";
import type { Environment } from "@/lib/disk/environment";

/** One run of the server, whoever hosts it: the command, or `next dev`. Plain data, so that it outlives a reload of the code. */
export interface Launch {
  env: Environment;
  about: { version: string; demo: boolean };
  port: number;
  token: string;
  /** Each unused ticket, with the time at which it expires. */
  tickets: Map<string, number>;
  /** Ends the background work of the dashboard that is running. */
  stop?(): void;
}

const host = globalThis as { memoryDashboardLaunch?: Launch };

export const newSecret = () => randomBytes(24).toString("base64url");

export function beginLaunch(launch: Pick<Launch, "env" | "about" | "port">): Launch {
  host.memoryDashboardLaunch = { ...launch, token: newSecret(), tickets: new Map() };
  return host.memoryDashboardLaunch;
}

export function currentLaunch(): Launch {
  if (!host.memoryDashboardLaunch) throw new Error("The routes need a host: memory-dashboard, or npm run dev.");
  return host.memoryDashboardLaunch;
}
