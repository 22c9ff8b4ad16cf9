// Runs before every unit test file, so that no test can reach the real home.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

// Files share a process, so the next one must find the temporary directory where it was.
const outer = tmpdir();
const root = realpathSync(mkdtempSync(join(outer, "md-unit-")));
Object.assign(process.env, {
  HOME: root,
  USERPROFILE: root,
  TMPDIR: root,
  CLAUDE_CONFIG_DIR: join(root, ".claude"),
  MEMORY_DASHBOARD_HOME: join(root, "state"),
});
delete process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY;
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_225) });
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.env.TMPDIR = outer;
  rmSync(root, { recursive: true, force: true });
});
