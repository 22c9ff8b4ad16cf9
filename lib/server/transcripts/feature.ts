import * as z from "zod";
import { readingSummary, usageView } from "@/lib/actions/transcripts/usage";
import { getFolder, getNote } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { call } from "@/lib/server/define";
import { followTranscripts } from "./follow-transcripts";

const aNote = z.object({ folderId: z.string(), path: z.string() });

export const calls = {
  usage: call(z.object({}), (_input, { workspace }) => ({
    folders: usageView(workspace),
    reading: readingSummary(workspace),
  })),
  noteOrigin: call(aNote, async ({ folderId, path }, { model, workspace }) =>
    (await import("./origin-view")).originView(workspace, getNote(getFolder(model, folderId), path)),
  ),
};

export function start(dashboard: Dashboard): void {
  if (dashboard.env.transcripts) followTranscripts(dashboard);
}
