import { fileURLToPath } from "node:url";
import routeTable from "virtual:route-table";
import type { Invocation } from "@/lib/cli/invocation";
import { print, tell } from "@/lib/cli/print/terminal";
import { findRunning, recordRunning } from "@/lib/cli/running";
import type { Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { Dashboard } from "@/lib/server/dashboard";
import { issueTicket } from "@/lib/server/http/access";
import { beginLaunch } from "@/lib/server/http/launch";
import { createHost, listenOnFreePort } from "@/lib/server/http/listen";
import { exportedPages } from "@/lib/server/http/pages";

const DEFAULT_PORT = 4646;

export async function run(invocation: Invocation): Promise<void> {
  const { env, flags, version } = invocation;
  const announce = async (port: number, token: string, ticket: () => string) => {
    const url = `http://127.0.0.1:${port}/?token=${token}`;
    print(flags.json ? JSON.stringify({ url }) : url);
    if (flags.open) await openBrowser(`http://127.0.0.1:${port}/?ticket=${ticket()}`);
  };
  const running = flags.port === undefined && !flags.demo && (await findRunning(invocation));
  if (running) {
    tell("The dashboard is already running, at:");
    return announce(running.port, running.token, () => running.ticket);
  }

  const server = createHost(exportedPages(fileURLToPath(new URL("web", import.meta.url))), routeTable);
  let dashboard: Dashboard | undefined;

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // Once only, so that a second Ctrl-C does not wait for a write in progress.
    process.once(signal, async () => {
      server.close();
      await dashboard?.workspace.lock.idle();
      process.exit(0);
    });
  }
  const port = await listenOnFreePort(server, flags.port ?? DEFAULT_PORT);
  if (flags.port && port !== flags.port) tell(`Port ${flags.port} is not free, so this uses ${port}.`, "yellow");
  const launch = beginLaunch({ env, about: { version, demo: flags.demo ?? false }, port });
  await announce(port, launch.token, () => issueTicket(launch));
  recordRunning(invocation, { pid: process.pid, port, token: launch.token });
  try {
    ({ dashboard } = await (await import("@/lib/server/http/start")).started());
    tell(`${summarise(dashboard.model)}${env.readOnly ? " Read-only." : ""} Ctrl-C stops the dashboard.`);
  } catch (error) {
    server.close().closeAllConnections();
    throw error;
  }
}

async function openBrowser(url: string): Promise<void> {
  const failed = () => tell("Could not open a browser. Open the address above in one.");
  try {
    const { default: open } = await import("open");
    (await open(url)).on("error", failed).on("exit", (code) => code && failed());
  } catch {
    failed();
  }
}

function summarise({ folders, configDirs, home }: Model): string {
  const inUse = folders.filter((folder) => folder.index || folder.notes.length);
  const notes = inUse.reduce((sum, folder) => sum + folder.notes.length, 0);
  if (inUse.length) return `Found ${plural(notes, "note")} in ${plural(inUse.length, "memory folder")}.`;
  return `No memory yet in ${configDirs.map(({ path }) => withTilde(path, home)).join(", ")}. To look around, try --demo.`;
}
