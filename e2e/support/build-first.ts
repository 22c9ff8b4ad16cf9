import { execFileSync } from "node:child_process";

/** Before tests that run `dist/`, so that none can pass on a stale build. */
export default function buildFirst() {
  if (process.env.MEMORY_DASHBOARD_BIN) return;
  try {
    execFileSync(process.execPath, ["scripts/ensure-built.mjs"], { stdio: "inherit" });
  } catch {
    throw new Error("The build failed, so no test ran. Its own error is above.");
  }
}
