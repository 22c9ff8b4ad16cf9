import { recordOutsideChanges } from "@/lib/disk/history/outside";
import { catchUpWithTranscripts } from "@/lib/disk/transcripts/catch-up";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { progress, tell } from "./print/terminal";

/** A command that only looks goes on when the state directory cannot be written. */
function warn(error: unknown): void {
  if (!(error instanceof UserError)) throw error;
  tell(`The newest changes may be missing. ${error.message}`, "yellow");
}

export const readTranscripts = (workspace: Workspace) =>
  catchUpWithTranscripts(workspace, progress("Reading transcripts")).catch(warn);

/** Brings history level with the disk. */
export async function lookAtDisk(workspace: Workspace): Promise<void> {
  if (!workspace.env.readOnly) await recordOutsideChanges(workspace).catch(warn);
}

/** Brings history level with the disk and the transcripts. */
export async function catchUp(workspace: Workspace): Promise<void> {
  await lookAtDisk(workspace);
  await readTranscripts(workspace);
}
