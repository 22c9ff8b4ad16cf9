import type { OnProgress } from "@/lib/disk/apply/apply";
import type { Workspace } from "@/lib/disk/workspace";

/** Reads what is new in the transcripts and puts Claude's writes in history. Takes the lock: never call it under it. */
export async function catchUpWithTranscripts(_workspace: Workspace, _onProgress?: OnProgress): Promise<void> {}
