import { maskSecrets } from "@/lib/audit/secrets/secrets";
import { purgedSecretTest } from "@/lib/disk/history/purged-secrets";
import { originOf } from "@/lib/disk/transcripts/origin";
import type { Workspace } from "@/lib/disk/workspace";
import type { Note } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/text/words";

const MESSAGE_SHOWN = 1200;
/** More than is shown, so that a secret which the cut runs through is still recognised. */
const MESSAGE_CHECKED = 20_000;

/** Where a note came from, with no secret in the message that led to it. */
export async function originView(workspace: Workspace, note: Note) {
  const origin = await originOf(workspace, note);
  if (!origin?.message) return { origin };
  const text = origin.message.slice(0, MESSAGE_CHECKED);
  const message = purgedSecretTest(workspace.state)(text) ? null : shorten(await maskSecrets(text), MESSAGE_SHOWN);
  return { origin: { ...origin, message } };
}
