import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Environment, type EnvironmentFlags, environmentFrom } from "@/lib/disk/environment";
import { writeDemoHome } from "./write-demo-home";

/** A throw-away home, removed when the process ends. Nothing of the user's own is read. */
export function demoEnvironment({ readOnly, transcripts }: EnvironmentFlags): Environment {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "memory-demo-")));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  const { PATH, VISUAL, EDITOR } = process.env;
  const variables = { PATH, VISUAL, EDITOR, MEMORY_DASHBOARD_HOME: join(home, ".memory-dashboard") };
  const env = environmentFrom({ readOnly, transcripts }, variables, home);
  writeDemoHome(env);
  return env;
}
