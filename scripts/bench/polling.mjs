import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./packed.mjs";
import { report } from "./report.mjs";

const IDLE_MS = 60_000;
const NO_WATCHES = `require("node:fs").watch = () => {
  throw Object.assign(new Error("No watches left"), { code: "ENOSPC" });
};
require("node:module").syncBuiltinESMExports();`;

/** The worst case: with no watch to be had, every directory is polled. */
export async function measurePolling({ bin, dir, homes: { wide } }) {
  const preload = join(dir, "no-watches.cjs");
  writeFileSync(preload, NO_WATCHES);
  const server = await startServer(["--require", preload, bin, "--no-open", "--port", "0"], wide.env);
  try {
    await sleep(IDLE_MS);
    const before = server.cpuMs();
    await sleep(IDLE_MS);
    report("Idle CPU while polling 700 projects", ((server.cpuMs() - before) / IDLE_MS) * 100, 3, { unit: "%" });
  } finally {
    await server.stop();
  }
}
