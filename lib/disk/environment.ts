import { homedir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { UserError } from "@/lib/memory/errors";

/** Where to look and what is allowed: everything that flags and variables decide. */
export interface Environment {
  home: string;
  configDirs: string[];
  /** Extra memory folders that the user named. */
  folders: string[];
  /** Directories to count as projects even if Claude never ran there. */
  projects?: string[];
  /** A checkout that alone stands for its repository: in a worktree, the main checkout's files are another branch's. */
  checkout?: string;
  stateDir: string;
  readOnly: boolean;
  /** False: never open a transcript. */
  transcripts: boolean;
  variables: Record<string, string | undefined>;
}

export interface EnvironmentFlags {
  claudeDir?: string[];
  folder?: string[];
  readOnly?: boolean;
  transcripts?: boolean;
}

export const expandHome = (path: string, home: string) =>
  /^~(?:$|[\\/])/.test(path) ? join(home, path.slice(1)) : path;

export function environmentFrom(
  flags: EnvironmentFlags,
  variables: Environment["variables"] = process.env,
  home = homedir(),
): Environment {
  const absolute = (paths: string[]) => [...new Set(paths.map((path) => resolve(expandHome(path, home))))];
  const { CLAUDE_CONFIG_DIR, MEMORY_DASHBOARD_HOME } = variables;
  return {
    home,
    configDirs: absolute(flags.claudeDir?.length ? flags.claudeDir : [CLAUDE_CONFIG_DIR || join(home, ".claude")]),
    folders: absolute(flags.folder ?? []),
    stateDir: resolve(expandHome(MEMORY_DASHBOARD_HOME || envPaths("memory-dashboard", { suffix: "" }).data, home)),
    readOnly: flags.readOnly ?? false,
    transcripts: flags.transcripts ?? true,
    variables,
  };
}

export function refuseIfReadOnly({ readOnly }: Environment): void {
  if (readOnly) throw new UserError("read-only", "Nothing can be changed with --read-only.");
}
