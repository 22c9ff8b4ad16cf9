import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { listDir } from "@/lib/disk/look";
import { writePrivate } from "@/lib/disk/state/write-durably";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { rememberPurged, searchableText } from "./purged-secrets";

export { purgedSecretTest } from "./purged-secrets";

const REDACTED = "[redacted]";

const filesUnder = (dir: string): string[] =>
  listDir(dir).flatMap((entry) => (entry.isDirectory() ? filesUnder(join(dir, entry.name)) : join(dir, entry.name)));

/**
 * Removes every stored version that holds the secret, takes it out of records and drafts, and keeps it out from now
 * on. It takes the lock. Resolves with the number of versions removed.
 */
export async function purgeSecret(workspace: Workspace, value: string): Promise<number> {
  const secret = searchableText(value);
  if (!secret.trim()) throw new UserError("bad-request", "There is no secret to purge: the value is empty.");
  const { history, state } = workspace;
  // Rolling back a half-done change needs its blobs.
  await workspace.recover();
  return workspace.lock.hold(async () => {
    rememberPurged(state, secret);
    const tainted = new Set<string>();
    for (const [position, { name, path }] of history.blobs.list().entries()) {
      if (searchableText(readFileSync(path)).includes(secret)) tainted.add(name);
      if (position % 200 === 199) await yieldToOthers();
    }
    history.purge(tainted);
    for (const change of history.list()) {
      if (change.summary.includes(secret))
        history.save({ ...change, summary: change.summary.replaceAll(secret, REDACTED) });
    }
    for (const draft of filesUnder(state.path("drafts"))) redactDraft(draft, secret);
    return tainted.size;
  });
}

function redactDraft(file: string, secret: string): void {
  const stored = readFileSync(file, "utf8");
  if (!stored.includes(JSON.stringify(secret).slice(1, -1))) return;
  const redact = (_key: string, part: unknown) => (typeof part === "string" ? part.replaceAll(secret, REDACTED) : part);
  let draft: unknown;
  try {
    draft = JSON.parse(stored, redact);
  } catch {
    // Damaged, so nothing can open it again.
    rmSync(file);
    return;
  }
  writePrivate(file, JSON.stringify(draft));
}
