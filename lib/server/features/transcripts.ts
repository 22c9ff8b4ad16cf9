import * as z from "zod";
import { getFolder, getNote } from "@/lib/memory/lookup";
import { shorten } from "@/lib/memory/words";
import type { Dashboard } from "@/lib/server/dashboard";
import { call } from "@/lib/server/define";
import { followTranscripts } from "@/lib/server/follow-transcripts";
import { readingSummary, usageView } from "@/lib/server/usage";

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
};

export function start(dashboard: Dashboard): void {
  if (dashboard.env.transcripts) followTranscripts(dashboard);
}
