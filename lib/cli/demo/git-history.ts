import { execFileSync } from "node:child_process";
import { findGit } from "@/lib/disk/git/run";
import { daysAgo } from "./notes";

export interface DemoCommit {
  /** Its age. */
  days: number;
  subject: string;
  /** Null deletes a file. */
  files: Record<string, string | null>;
}

export function filesAfter(history: DemoCommit[]): Record<string, string> {
  const latest = new Map(history.flatMap(({ files }) => Object.entries(files)));
  return Object.fromEntries([...latest].flatMap(([path, text]) => (text === null ? [] : [[path, text]])));
}

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** As `git fast-import` reads it. */
function streamOf({ days, subject, files }: DemoCommit): string {
  const changes = Object.entries(files).map(([path, text]) =>
    text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
  );
  const committer = `committer Demo <demo@example.com> ${Number(daysAgo(days)) / 1000} +0000`;
  return `commit refs/heads/main\n${committer}\n${data(subject)}${changes.join("")}`;
}

/** Gives a demo project its history. With no git it has none, and the demo shows less. */
export function commitHistory(dir: string, history: DemoCommit[]): void {
  const git = findGit(dir);
  if (!git) return;
  // None of the user's own configuration, hooks or templates.
  const { PATH, SystemRoot, NODE_ENV } = process.env;
  const env = { PATH, SystemRoot, NODE_ENV, HOME: dir, GIT_CONFIG_NOSYSTEM: "1" };
  const run = (args: string[], input = "") =>
    execFileSync(git, ["-C", dir, ...args], { env, input, stdio: "pipe", timeout: 10_000, windowsHide: true });
  try {
    run(["init", "--template="]);
    run(["fast-import"], history.map(streamOf).join(""));
    run(["read-tree", "HEAD"]);
  } catch {
    // A git that does not work is as good as none.
  }
}
