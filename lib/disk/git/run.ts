// The one way to run git on a user's repository. A repository may come from anyone, so nothing in it is run,
// nothing in it is written, and nothing is fetched for it.
import { spawn, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { statOf } from "@/lib/disk/files/look";
import { dirsOutside, findOutside, isBatchFile } from "@/lib/disk/system/find-program";

const TIMEOUT_MS = 20_000;
const MOST_BYTES = 128 * 1024 * 1024;

const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv"];

/**
 * The commands that may run, with the flags that keep each safe. `status`, `diff` and `ls-files --modified` must stay
 * out: they pass working files through the filters that the repository names.
 */
const COMMANDS = {
  "cat-file": [],
  "check-ignore": [],
  "diff-index": [...NO_DIFF_PROGRAMS, "--cached"],
  "diff-tree": NO_DIFF_PROGRAMS,
  "for-each-ref": [],
  grep: ["--no-textconv", "--no-color", "--no-recurse-submodules"],
  log: [...NO_DIFF_PROGRAMS, "--no-color", "--no-show-signature", "--no-notes", "--no-decorate", "--encoding=UTF-8"],
  "ls-files": [],
  "ls-tree": [],
  "merge-base": [],
  "rev-list": [],
  "rev-parse": [],
} satisfies Record<string, string[]>;

/** These win over the repository's own configuration. `safe.directory` is the user's to decide, and is left alone. */
const SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.quotePath=false",
  "diff.submodule=short",
  "format.pretty=medium",
  "grep.column=false",
  "grep.lineNumber=false",
  "log.follow=false",
  "log.showRoot=true",
].flatMap((setting) => ["-c", setting]);

/** The user's own choice of configuration stays. `GIT_DIR` and its like, which a hook inherits, would lead elsewhere. */
const KEPT_VARIABLE = /^(?!GIT_)|^GIT_(?:CONFIG_(?!PARAMETERS)|EXEC_PATH$)/i;

const variables = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLE.test(name))),
  NODE_ENV: process.env.NODE_ENV,
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  // An older git does try to fetch what a partial clone lacks, and then finds no protocol that it may use.
  GIT_ALLOW_PROTOCOL: "",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
});

export type GitCommand = [name: keyof typeof COMMANDS, ...args: string[]];

export interface GitOptions {
  /** Paths from the root of the checkout. They come after `--` and are never read as patterns. */
  paths?: string[];
  /** For stdin. Text from a note goes here, in `paths`, or joined to its flag as in `-Sword`; never in an argument of its own. */
  input?: string;
  timeoutMs?: number;
  mostBytes?: number;
  /** Takes a long output as it comes, in whole lines with one character for each byte. Nothing is kept in `output`. */
  onLines?(lines: string): void;
}

/** "refused" is a repository that belongs to another user, which `safe.directory` does not allow. */
export type GitFailure = "missing" | "refused" | "timeout" | "too-large" | "failed";

export interface GitResult {
  /** Null when git answered. Exit code 1 with no complaint is an answer: nothing matched. */
  failure: GitFailure | null;
  /** After a failure, as much as it had printed. */
  output: Buffer;
}

const APPLE_TOOLS = ["/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/var/db/xcode_select_link"];

/** Without Apple's developer tools, a Mac's `/usr/bin/git` only opens a window that offers to install them. */
const isInstallPrompt = (file: string) =>
  file === "/usr/bin/git" && statOf("/usr/bin/xcode-select") !== undefined && !APPLE_TOOLS.some(statOf);

/** The absolute path of the user's git. One that a repository brings, even through `npx`'s PATH, is passed over. */
export const findGit = (checkout: string) =>
  findOutside(
    checkout,
    "git",
    dirsOutside(checkout, process.env.PATH),
    (file) => !isBatchFile(file) && !isInstallPrompt(file),
  );

function argumentsOf(checkout: string, [name, ...args]: GitCommand, paths: string[] | undefined): string[] {
  const pathspecs = paths ? ["--", ...paths.map((path) => `:(literal)${path}`)] : [];
  return ["--no-pager", "-C", checkout, ...SETTINGS, name, ...COMMANDS[name], ...args, ...pathspecs];
}

function failureOf(code: number | null, complaint: string): GitFailure | null {
  if (code === 0 || (code === 1 && !/^(?:fatal|error):/m.test(complaint))) return null;
  return complaint.includes("safe.directory") ? "refused" : "failed";
}

const startOptions = (git: string) => ({ cwd: dirname(git), env: variables(), windowsHide: true });

/** Runs git in a checkout. It never throws. */
export function runGit(checkout: string, command: GitCommand, options: GitOptions = {}): Promise<GitResult> {
  const { paths, input, onLines, timeoutMs = TIMEOUT_MS, mostBytes = MOST_BYTES } = options;
  const git = findGit(checkout);
  if (!git) return Promise.resolve({ failure: "missing", output: Buffer.alloc(0) });
  return new Promise<GitResult>((resolve) => {
    const child = spawn(git, argumentsOf(checkout, command, paths), startOptions(git));
    const chunks: Buffer[] = [];
    let size = 0;
    let complaint = "";
    const finish = (failure: GitFailure | null) => {
      clearTimeout(timer);
      child.stdout.destroy();
      child.kill();
      resolve({ failure, output: Buffer.concat(chunks.splice(0)) });
    };
    const timer = setTimeout(() => finish("timeout"), timeoutMs);
    child.on("error", () => finish("failed"));
    child.on("close", (code) => finish(failureOf(code, complaint)));
    child.stdout.on("data", (chunk: Buffer) => {
      const linesEnd = onLines ? chunk.lastIndexOf("\n") + 1 : 0;
      if (linesEnd) {
        onLines?.(Buffer.concat([...chunks.splice(0), chunk.subarray(0, linesEnd)]).toString("latin1"));
        size = 0;
      }
      chunks.push(chunk.subarray(linesEnd));
      size += chunk.length - linesEnd;
      if (size > mostBytes) finish("too-large");
    });
    child.stderr.on("data", (chunk: Buffer) => {
      complaint = (complaint + chunk).slice(-4000);
    });
    // Git may end before it has read all of its input.
    child.stdin.on("error", () => {});
    child.stdin.end(input);
  }).catch(() => ({ failure: "failed", output: Buffer.alloc(0) }));
}

/** As `runGit`, for a quick question whose caller cannot wait. It blocks the server meanwhile. */
export function runGitSync(checkout: string, command: GitCommand, options: GitOptions = {}): GitResult {
  const { paths, input, timeoutMs = 5000, mostBytes = MOST_BYTES } = options;
  const git = findGit(checkout);
  if (!git) return { failure: "missing", output: Buffer.alloc(0) };
  const limits = { input, timeout: timeoutMs, maxBuffer: mostBytes };
  const ended = spawnSync(git, argumentsOf(checkout, command, paths), { ...startOptions(git), ...limits });
  const output = ended.stdout ?? Buffer.alloc(0);
  const errno = (ended.error as NodeJS.ErrnoException | undefined)?.code;
  if (errno === "ETIMEDOUT") return { failure: "timeout", output };
  if (errno === "ENOBUFS") return { failure: "too-large", output };
  return { failure: failureOf(ended.status, String(ended.stderr)), output };
}
