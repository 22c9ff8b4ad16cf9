import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { simulateMacos } from "./macos.cjs";
import { createHome } from "./vitest";

const PRELOAD = fileURLToPath(new URL("macos.cjs", import.meta.url));

/** A home on a simulated macOS, for this process and for the commands it runs, until the running test ends. */
export function createMacHome() {
  const home = createHome();
  // The simulation needs Unix paths, and the disks of Windows ignore case by themselves.
  if (process.platform === "win32") return home;
  Object.assign(home.env, { SIMULATE_MACOS: "1", NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}` });
  onTestFinished(simulateMacos());
  return home;
}
