// Tells what a branch switch, pull or reset did to a checkout from what people and Claude did, by git's log of HEAD.
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { selfAndParents, statOf } from "@/lib/disk/files/look";
import { gitDirOf, readSmall } from "@/lib/disk/repository";
import { shorten } from "@/lib/memory/text/words";
import { append } from "@/lib/memory/util/group-by";
import { type BlobChange, isBlob, readRawDiff } from "./checkout-files";
import { runGit } from "./run";

const MOST_LOG_BYTES = 32_000_000;
const TIMEOUT_MS = 5000;
const PATIENCE_MS = 5000;
/** Git writes the files, then its index, and only then its log. */
const LAST_STEP_MS = 150;

/** One line of the log, such as `FROM TO Name <mail> 1700000000 +0100\tcheckout: moving from main to next`. */
interface Move {
  from: string;
  to: string;
  reason: string;
  /** False for a commit, which only records what someone else wrote. */
  writesFiles: boolean;
}

/** What git did to the files of one checkout. */
export interface GitChange {
  /** For history: "Git: switch to next". */
  summary: string;
  /** Absolute. */
  files: Set<string>;
  /** Whether it is git that turned `before` into `after`. Null is a file that is not there. */
  explains(file: string, before: Uint8Array | null, after: Uint8Array | null): boolean;
}

const logOf = (checkout: string) => join(gitDirOf(checkout), "logs", "HEAD");

/** How far the log has come. It only grows, until git drops its oldest lines. */
export const logPosition = (checkout: string) => statOf(logOf(checkout))?.size ?? 0;

/** A look in the middle of a switch would find files gone, and nothing yet to say why. */
export async function waitForGit(checkout: string): Promise<void> {
  const gitDir = gitDirOf(checkout);
  const isYounger = (name: string, ms: number) =>
    Math.abs(Date.now() - (statOf(join(gitDir, name))?.mtimeMs ?? 0)) < ms;
  const giveUpAt = performance.now() + PATIENCE_MS;
  // An old lock is one that a killed git left behind.
  while ((isYounger("index.lock", 60_000) || isYounger("index", LAST_STEP_MS)) && performance.now() < giveUpAt) {
    await sleep(LAST_STEP_MS / 3);
  }
}

function movesBetween(checkout: string, start: number, end: number): Move[] {
  const log = readSmall(logOf(checkout), MOST_LOG_BYTES) ?? Buffer.alloc(0);
  const text = log.toString("utf8", start > end ? 0 : start, end);
  const lines = [...text.matchAll(/^([\da-f]{40,64}) ([\da-f]{40,64}) [^\t\n]*\t?(.*)$/gm)];
  // After old lines were dropped, only the last is sure to be new.
  return (start > end ? lines.slice(-1) : lines)
    .map(([, from = "", to = "", reason = ""]) => {
      const writesFiles = /^(?:checkout|pull|merge|rebase|reset|cherry-pick)\b/.test(reason);
      return { from, to, reason, writesFiles };
    })
    .filter(({ from, to }) => from !== to && /[^0]/.test(from));
}

/** A rebase takes commits away and brings them back, so only the outcome of a run of git's moves counts. */
function joinRuns(moves: Move[]): Move[] {
  const runs: Move[] = [];
  for (const move of moves) {
    const last = runs.at(-1);
    if (last?.writesFiles && move.writesFiles) runs[runs.length - 1] = { ...move, from: last.from };
    else runs.push(move);
  }
  return runs;
}

function describe({ reason, to }: Move): string {
  const commit = to.slice(0, 7);
  const named = /^checkout: moving from \S+ to (.+)|^merge ([^:]+):/.exec(reason);
  const name = shorten((named?.[1] ?? named?.[2] ?? "").replace(/^[\da-f]{40,64}$/, commit), 80);
  if (named) return `${named[1] ? "switch to" : "merge"} ${name}`;
  const verb = /^[a-z-]+/.exec(reason)?.[0];
  return verb === "cherry-pick" ? `cherry-pick ${commit}` : `${verb} to ${commit}`;
}

const matches = (blob: string | null, bytes: Uint8Array | null) =>
  blob && bytes ? isBlob(blob, bytes) : !blob && !bytes;

/** What git did between two positions of its log. Null if it only took commits, or cannot be asked. */
export async function checkoutBetween(checkout: string, start: number, end: number): Promise<GitChange | null> {
  const runs = joinRuns(movesBetween(checkout, start, end));
  const latest = runs.findLast(({ writesFiles }) => writesFiles);
  if (!latest) return null;
  const { failure, output } = await runGit(
    checkout,
    ["diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--no-abbrev", "--no-renames"],
    { input: runs.map(({ from, to }) => `${to} ${from}\n`).join(""), timeoutMs: TIMEOUT_MS },
  );
  if (failure) return null;

  const steps = new Map<string, (BlobChange & { run: Move })[]>();
  let at = -1;
  for (const item of readRawDiff(checkout, output)) {
    if (typeof item === "string") at++;
    else append(steps, item.file, { ...item, run: runs[at] ?? latest });
  }
  const movedMs = statOf(logOf(checkout))?.mtimeMs ?? 0;
  const wentLater = (file: string) => (selfAndParents(dirname(file)).map(statOf).find(Boolean)?.mtimeMs ?? 0) > movedMs;

  return {
    summary: `Git: ${describe(latest)}`,
    files: new Set(steps.keys()),
    explains(file, before, after) {
      const own = steps.get(file) ?? [];
      const last = own.at(-1);
      if (!last?.run.writesFiles || !matches(last.to, after)) return false;
      // Only a hard reset removes files, and the log does not say which kind it was.
      if (!after && last.run.reason.startsWith("reset") && wentLater(file)) return false;
      return own.some(({ from }) => matches(from, before));
    },
  };
}
