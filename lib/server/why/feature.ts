import * as z from "zod";
import { raiseEntry } from "@/lib/changes/entries/raise-entry";
import { realPath } from "@/lib/disk/files/look";
import { getFolder, getProject } from "@/lib/memory/lookup";
import { call, intent, planned } from "@/lib/server/define";

export const calls = {
  why: call(z.object({ projectId: z.string(), question: z.string().max(2000) }), async (input, { workspace }) =>
    (await import("./answer")).answerWhy(workspace, input.projectId, input.question),
  ),
};

export const intents = {
  raiseEntry: planned(z.object({ folderId: z.string(), line: z.int(), version: z.string() }), (plan, input) =>
    raiseEntry(plan, getFolder(plan.model, input.folderId), input.line, input.version),
  ),
  turnMemoryOn: intent(z.object({ projectId: z.string() }), async ({ projectId }, { workspace }) => {
    const { turnMemoryOn } = await import("@/lib/changes/settings/turn-memory-on");
    const project = getProject(workspace.model, projectId);
    const file = realPath(project.settings.disabledBy ?? "");
    return { plan: workspace.plan((plan) => turnMemoryOn(plan, project, file)), confirm: true };
  }),
};
