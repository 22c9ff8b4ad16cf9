// The one way to run the user's Claude Code. It can read two directories, and nothing that they configure is run.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { ANSWER_SCHEMA } from "@/lib/audit/verify/prompt";
import { isObject } from "@/lib/disk/client/settings-files";
import type { Environment } from "@/lib/disk/environment";
import { causeOf } from "@/lib/disk/files/fs-errors";
import { realPath, statOf } from "@/lib/disk/files/look";
import { dirsOutside, findOutside, isBatchFile } from "@/lib/disk/system/find-program";
import { isSamePath } from "@/lib/disk/system/system";
import { type Failure, failure, failureIn, failureOfExit, RESULT_EVENT, type ResultEvent } from "./failure";
import { type RunPlace, runSettings } from "./run-settings";

export const MOST_TURNS = 30;
const SILENCE_MS = 10 * 60_000;
const GRACE_MS = 3000;

/** Each is needed: `--tools` alone still runs hooks, and without `--restricted` a repository's `apiKeyHelper` runs. */
const READ_ONLY = [
  "--restricted",
  "--safe-mode",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--no-session-persistence",
  ...["--tools", "Read,Grep,Glob"],
  ...["--permission-mode", "dontAsk"],
];

const pathOf = ({ variables }: Environment) => variables.PATH ?? variables.Path;

/** On Windows npm installs a batch file, which could not pass our JSON on. This is the program that it starts. */
const behindShim = (file: string) =>
  isBatchFile(file) ? join(dirname(file), "node_modules", "@anthropic-ai", "claude-code", "bin", "claude.exe") : file;

/** The absolute path of the user's own `claude`, on the PATH or where its installer puts it. */
export function findClaude(env: Environment, repository: string): string | null {
  const dirs = [...dirsOutside(repository, pathOf(env)), join(env.home, ".local", "bin")];
  const file = findOutside(repository, "claude", dirs, (found) => statOf(behindShim(found)) !== undefined);
  return file && behindShim(file);
}

function variablesFor(env: Environment, { dir, configDir }: RunPlace) {
  const kept = Object.entries(env.variables).filter(([name]) => !/^(?:PATH|CLAUDECODE)$/i.test(name));
  // Naming the usual directory would make the client look for another login.
  const isUsual =
    !env.variables.CLAUDE_CONFIG_DIR && isSamePath(realPath(configDir), realPath(join(env.home, ".claude")));
  return {
    ...Object.fromEntries(kept),
    NODE_ENV: process.env.NODE_ENV,
    HOME: env.home,
    USERPROFILE: env.home,
    CLAUDE_CONFIG_DIR: isUsual ? undefined : configDir,
    // The client starts git and others by name, and must not find the repository's.
    PATH: dirsOutside(dir, pathOf(env)).join(delimiter),
    NoDefaultCurrentDirectoryInExePath: "1",
    // Otherwise a refused login is tried again for three minutes.
    CLAUDE_CODE_MAX_RETRIES: "2",
  };
}

export interface ClaudeRun extends RunPlace {
  prompt: string;
  folder: string;
  denied: string[];
  budgetUsd: number;
  signal: AbortSignal;
  /** Told what Claude is doing, in words. */
  onActivity(activity: string): void;
}

export interface ClaudeAnswer {
  output?: unknown;
  costUsd: number;
  failure: Failure | null;
}

function eventIn(line: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

function activityOf({ type, subtype, message }: Record<string, unknown>): string | null {
  if (subtype === "api_retry") return "Waiting to try again";
  const blocks = type === "assistant" && isObject(message) && Array.isArray(message.content) ? message.content : [];
  const input = blocks.findLast((block) => block?.type === "tool_use")?.input;
  if (typeof input?.file_path === "string") return `Reading ${input.file_path}`;
  return typeof input?.pattern === "string" ? `Searching for ${input.pattern}` : null;
}

function converse(claude: string, env: Environment, run: ClaudeRun, settingsFile: string): Promise<ClaudeAnswer> {
  const args = [
    "-p",
    ...READ_ONLY,
    ...["--settings", settingsFile, "--add-dir", run.folder],
    ...["--max-turns", String(MOST_TURNS), "--max-budget-usd", run.budgetUsd.toFixed(4)],
    ...["--output-format", "stream-json", "--verbose", "--json-schema", ANSWER_SCHEMA],
  ];
  const child = spawn(claude, args, { cwd: run.dir, env: variablesFor(env, run), windowsHide: true });
  let result: ResultEvent | undefined;
  let stoppedFor: Failure | undefined;
  let complaint = "";
  let lastResort: NodeJS.Timeout | undefined;
  const complain = (words: Buffer | string) => {
    complaint = (complaint + words).slice(-4000);
  };
  const kill = () => child.kill("SIGKILL");
  const killSoon = () => {
    lastResort ??= setTimeout(kill, GRACE_MS);
  };
  // After an interrupt the client still says what it spent.
  const stop = (code: Failure["code"]) => {
    stoppedFor ??= failure(code);
    child.kill("SIGINT");
    killSoon();
  };
  const cancel = () => stop("cancelled");
  const silence = setTimeout(stop, SILENCE_MS, "stalled");
  run.signal.addEventListener("abort", cancel);
  process.on("exit", kill);

  createInterface(child.stdout).on("line", (line) => {
    silence.refresh();
    if (!line.startsWith("{")) return complain(`${line}\n`);
    const event = eventIn(line);
    const activity = activityOf(event);
    if (activity) run.onActivity(activity);
    if (event.type !== "result") return;
    result = RESULT_EVENT.parse(event);
    killSoon();
  });
  child.stderr.on("data", complain);
  // The client may end before it has read the prompt.
  child.stdin.on("error", () => {});
  child.stdin.end(run.prompt);

  return new Promise<ClaudeAnswer>((resolve) => {
    const finish = (code: number | null) => {
      const own = result ? failureIn(result) : failureOfExit(code, complaint);
      const costUsd = result?.total_cost_usd ?? 0;
      resolve({ output: result?.structured_output, costUsd, failure: own && (stoppedFor ?? own) });
    };
    child.on("error", (error) => resolve({ costUsd: 0, failure: failure("failed", `${claude}: ${causeOf(error)}.`) }));
    child.on("close", finish);
    // A program that it started may outlive it, and hold its output open.
    child.on("exit", (code) => setTimeout(finish, GRACE_MS, code).unref());
  }).finally(() => {
    clearTimeout(silence);
    clearTimeout(lastResort);
    run.signal.removeEventListener("abort", cancel);
    process.off("exit", kill);
    child.stdout.destroy();
    child.stderr.destroy();
  });
}

export async function runClaude(env: Environment, run: ClaudeRun): Promise<ClaudeAnswer> {
  const claude = findClaude(env, run.dir);
  if (!claude) return { costUsd: 0, failure: failure("not-installed") };
  if (run.signal.aborted) return { costUsd: 0, failure: failure("cancelled") };
  // The settings may hold the user's keys, so they go in a private file and never in an argument.
  const scratch = realPath(mkdtempSync(join(tmpdir(), "memory-dashboard-verify-")));
  const remove = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", remove);
  try {
    const settingsFile = join(scratch, "settings.json");
    const { settings } = runSettings(env, run, [...run.denied, scratch]);
    writeFileSync(settingsFile, JSON.stringify(settings), { mode: 0o600 });
    return await converse(claude, env, run, settingsFile);
  } finally {
    process.off("exit", remove);
    remove();
  }
}
