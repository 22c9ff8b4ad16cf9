import { dateByCommits, hasNewCommits } from "@/lib/disk/git/dates";
import type { Dashboard } from "@/lib/server/dashboard";

const LOOK_EVERY_MS = 2000;

/** Keeps the dates that come from git level with the model, and with commits, which change no file that is watched. */
export function followCommits({ workspace, signals, warn }: Dashboard): void {
  let isRunning = false;
  let isBehind = false;
  async function catchUp(): Promise<void> {
    isBehind = true;
    if (isRunning) return;
    isRunning = true;
    while (isBehind) {
      isBehind = false;
      await dateByCommits(workspace).catch(warn);
    }
    isRunning = false;
  }
  workspace.onChange(() => void setImmediate(catchUp));
  const timer = setInterval(() => hasNewCommits(workspace) && catchUp(), LOOK_EVERY_MS).unref();
  signals.once("stop", () => clearInterval(timer));
  void catchUp();
}
