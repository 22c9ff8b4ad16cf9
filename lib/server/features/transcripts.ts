import * as z from "zod";
import { raiseEntry } from "@/lib/changes/raise-entry";
import { realPath } from "@/lib/disk/look";
import { getFolder, getNote, getProject } from "@/lib/memory/lookup";
import { shorten } from "@/lib/memory/words";
import type { Dashboard } from "@/lib/server/dashboard";
import { call, intent, planned } from "@/lib/server/define";
import { followTranscripts } from "@/lib/server/transcripts/follow-transcripts";
import { readingSummary, usageView } from "@/lib/server/transcripts/usage";

const MESSAGE_SHOWN = 1200;
/** More than is shown, so that a secret which the cut runs through is still recognised. */
const MESSAGE_CHECKED = 20_000;

const aNote = z.object({ folderId: z.string(), path: z.string() });

export const calls = {
  usage: call(z.object({}), (_input, dashboard) => ({
    folders: usageView(dashboard),
    reading: readingSummary(dashboard),
  })),
  noteOrigin: call(aNote, async ({ folderId, path }, { model, workspace }) => {
    const [{ originOf }, { maskSecrets }, { purgedSecretTest }] = await Promise.all([
      import("@/lib/disk/transcripts/origin"),
      import("@/lib/audit/secrets"),
      import("@/lib/disk/history/purged-secrets"),
    ]);
    const origin = await originOf(workspace, getNote(getFolder(model, folderId), path));
    if (!origin?.message) return { origin };
    const text = origin.message.slice(0, MESSAGE_CHECKED);
    const message = purgedSecretTest(workspace.state)(text) ? null : shorten(await maskSecrets(text), MESSAGE_SHOWN);
    return { origin: { ...origin, message } };
  }),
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
