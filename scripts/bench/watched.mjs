import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, startServer } from "./packed.mjs";

const REPORT_STALLS = join(ROOT, "scripts/bench/report-stalls.cjs");
/** Longer than the server waits before it starts background work. */
const QUIET_MS = 400;

/** A server on a first run, which tells how long its event loop stood still, and the steps that a page takes on it. */
export async function startWatched(bin, { env }) {
  rmSync(env.MEMORY_DASHBOARD_HOME, { recursive: true, force: true });
  const server = await startServer(["--require", REPORT_STALLS, bin, "--no-open", "--port", "0"], env);
  const headers = { Authorization: `Bearer ${server.url.searchParams.get("token")}` };

  async function send(path, body) {
    const response = await fetch(`${server.url.origin}/api/ui/${path}`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
  const post = async (path, body) => (await send(path, JSON.stringify(body))).json();
  const call = (name, input = {}) => post(`call/${name}`, input);
  const preview = (name, input) => post(`intent/${name}`, { input, confirm: true });
  const apply = ({ planId }) => post(`apply/${planId}`, {});

  return {
    send,
    call,
    preview,
    apply,
    stop: server.stop,
    change: async (name, input) => apply(await preview(name, input)),
    /** What the server has done since it was last asked. */
    lap: async () => JSON.parse(await server.ask()),
    /** Waits for the background work to end. */
    async rest() {
      for (let last = -100; server.cpuMs() - last > 30; await sleep(QUIET_MS)) last = server.cpuMs();
    },
    /** Every folder, with its notes as a selection. */
    async folders() {
      const { folders, rows } = await call("sync", { cursor: null, rescan: false });
      const byId = new Map(folders.changed.map((folder) => [folder.id, { ...folder, notes: [] }]));
      for (const { kind, folderId, path } of rows.changed) {
        if (kind === "note") byId.get(folderId).notes.push({ folderId, path });
      }
      return [...byId.values()];
    },
    /** Everything in the trash. */
    async trash() {
      const items = [];
      for (let page = 1, pages = 1; page <= pages; page++) {
        const answer = await call("trash", { page });
        items.push(...answer.rows.map(({ changeId, file }) => ({ changeId, file })));
        pages = answer.pages;
      }
      return items;
    },
  };
}
