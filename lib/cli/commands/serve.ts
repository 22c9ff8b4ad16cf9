import { fileURLToPath } from "node:url";
import type { Invocation } from "@/lib/cli/invocation";
import { findRunning, recordRunning } from "@/lib/cli/running";
import { print, tell } from "@/lib/cli/terminal";
import type { Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";
import { Access } from "@/lib/server/http/access";
import { createGuardedServer, listenOnFreePort } from "@/lib/server/http/listen";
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

  const access = new Access();
  const load = async () =>
    (await import("@/lib/server/http/api")).startApi(env, { version, demo: flags.demo ?? false });
  let api: ReturnType<typeof load> | undefined;
  const started = () => (api ??= load());
  const pages = exportedPages(fileURLToPath(new URL("web", import.meta.url)));
  const server = createGuardedServer(access, pages, async () => (await started()).handle);

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // Once only, so that a second Ctrl-C does not wait for a write in progress.
    process.once(signal, async () => {
      server.close();
      await (await api)?.idle();
      process.exit(0);
    });
  }
  const port = await listenOnFreePort(server, flags.port ?? DEFAULT_PORT);
  if (flags.port && port !== flags.port) tell(`Port ${flags.port} is not free, so this uses ${port}.`, "yellow");
  await announce(port, access.token, () => access.issueTicket());
  recordRunning(invocation, { pid: process.pid, port, token: access.token });
  try {
    tell(
      `${summarise((await started()).dashboard.model)}${env.readOnly ? " Read-only." : ""} Ctrl-C stops the dashboard.`,
    );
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
