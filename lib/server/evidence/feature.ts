import * as z from "zod";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import type { Dashboard } from "@/lib/server/dashboard";
import { call } from "@/lib/server/define";

/** Claude saves a note and its entry moments apart. */
const GATHER_MS = 200;
/** A commit changes no file that is watched. */
const LOOK_EVERY_MS = 2000;

export const calls = {
  evidence: call(z.object({ folderId: z.string(), path: z.string() }), async ({ folderId, path }, { workspace }) =>
    (await import("./views")).evidenceView(workspace, folderId, path),
  ),
};

/** Keeps the evidence level with the notes and the commits, and tells the pages when it arrives. */
export function start({ workspace, events, signals, warn }: Dashboard): void {
  const evidence = evidenceOf(workspace);
  let isRunning = false;
  let isDue = false;
  async function catchUp(): Promise<void> {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    while (isDue) {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS).unref());
      isDue = false;
      await evidence.gather().catch(warn);
    }
    isRunning = false;
  }
  evidence.onChange = () => events.changed();
  workspace.onChange(catchUp);
  const timer = setInterval(async () => !isRunning && (await evidence.isBehind()) && catchUp(), LOOK_EVERY_MS).unref();
  signals.once("stop", () => clearInterval(timer));
  void catchUp();
}
