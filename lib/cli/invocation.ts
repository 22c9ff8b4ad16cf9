import { type Environment, type EnvironmentFlags, environmentFrom } from "@/lib/disk/environment";
import { isDirectory } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";

/** Every flag of every command. */
export interface Flags extends EnvironmentFlags {
  json?: boolean;
  demo?: boolean;
  port?: number;
  open?: boolean;
  usage?: boolean;
  agent?: string;
  fix?: boolean;
  since?: string;
  failOn?: "error" | "warning";
  format?: "text" | "github";
  dryRun?: boolean;
  share?: boolean;
  unshare?: boolean;
  map?: string[];
  includeOld?: boolean;
  answers?: string;
  maxCost?: number;
  all?: boolean;
}

export interface Invocation {
  env: Environment;
  flags: Flags;
  args: string[];
  version: string;
}

export async function environmentFor(flags: Flags): Promise<Environment> {
  if (flags.demo) return (await import("./demo/demo-environment")).demoEnvironment(flags);
  const env = environmentFrom(flags);
  const absent = [...(flags.claudeDir?.length ? env.configDirs : []), ...env.folders].find((dir) => !isDirectory(dir));
  if (absent) throw new UserError("not-found", `${absent} is not a directory.`);
  return env;
}
