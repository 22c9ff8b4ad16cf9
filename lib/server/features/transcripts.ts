import * as z from "zod";
import { getFolder, getNote } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { call } from "@/lib/server/define";
import { followTranscripts } from "@/lib/server/transcripts/follow-transcripts";
import { readingSummary, usageView } from "@/lib/server/transcripts/usage";

const aNote = z.object({ folderId: z.string(), path: z.string() });

export const calls = {
  usage: call(z.object({}), (_input, dashboard) => ({
    folders: usageView(dashboard),
    reading: readingSummary(dashboard),
  })),
  noteOrigin: call(aNote, async ({ folderId, path }, { model, workspace }) =>
    (await import("@/lib/server/transcripts/origin-view")).originView(
      workspace,
      getNote(getFolder(model, folderId), path),
    ),
  ),
};

export function start(dashboard: Dashboard): void {
  if (dashboard.env.transcripts) followTranscripts(dashboard);
}
