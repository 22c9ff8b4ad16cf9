import * as z from "zod";
import { raiseEntry } from "@/lib/changes/raise-entry";
import { realPath } from "@/lib/disk/look";
import { getFolder, getNote, getProject } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { call, intent, planned } from "@/lib/server/define";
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
  why: call(z.object({ projectId: z.string(), question: z.string().max(2000) }), async (input, { workspace }) =>
    (await import("@/lib/server/browse/why")).answerWhy(workspace, input.projectId, input.question),
  ),
};

export const intents = {
  raiseEntry: planned(z.object({ folderId: z.string(), line: z.int(), version: z.string() }), (plan, input) =>
    raiseEntry(plan, getFolder(plan.model, input.folderId), input.line, input.version),
  ),
  turnMemoryOn: intent(z.object({ projectId: z.string() }), async ({ projectId }, { workspace }) => {
    const { turnMemoryOn } = await import("@/lib/changes/turn-memory-on");
    const project = getProject(workspace.model, projectId);
    const file = realPath(project.settings.disabledBy ?? "");
    return { plan: workspace.plan((plan) => turnMemoryOn(plan, project, file)), confirm: true };
  }),
};

export function start(dashboard: Dashboard): void {
  if (dashboard.env.transcripts) followTranscripts(dashboard);
}
