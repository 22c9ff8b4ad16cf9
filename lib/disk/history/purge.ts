import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { isKnown, isVague, type RecordedState } from "@/lib/changes/plan";
import { undoneIds } from "@/lib/changes/undo/undone";
import { listDir, statOf } from "@/lib/disk/files/look";
import { writePrivate } from "@/lib/disk/state/write-durably";
import { forgetVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { plural } from "@/lib/memory/text/words";
import type { History } from "./history";
import { rememberPurged, searchableText } from "./purged-secrets";
import { listTrash } from "./trash";

export { purgedSecretTest } from "./purged-secrets";

const REDACTED = "[redacted]";

const filesUnder = (dir: string): string[] =>
  listDir(dir).flatMap((entry) => (entry.isDirectory() ? filesUnder(join(dir, entry.name)) : join(dir, entry.name)));

async function versionsHolding(history: History, secret: string): Promise<Set<string>> {
  const versions = new Set<string>();
  for (const [position, { name, path }] of history.blobs.list().entries()) {
    if (searchableText(storedBytes(path)).includes(secret)) versions.add(name);
    if (position % 200 === 199) await yieldToOthers();
  }
  return versions;
}

/** A preview holds no lock, so a version may be dropped between the listing and the read. */
function storedBytes(path: string): Uint8Array | string {
  try {
    return readFileSync(path);
  } catch (error) {
    if (statOf(path)) throw error;
    return "";
  }
}

const firstFew = (names: string[]) => names.slice(0, 3).join(", ") + (names.length > 3 ? " and more" : "");

/** What the user gives up by purging a secret, as notices for the preview. */
export async function costsOfPurging(history: History, value: string): Promise<string[]> {
  const secret = searchableText(value);
  const tainted = await versionsHolding(history, secret);
  const isTainted = (state: RecordedState) => isKnown(state) && tainted.has(state.version);
  const changes = history.list();
  const undone = undoneIds(changes);
  const blocked = changes
    .filter(({ id, files }) => !undone.has(id) && !files.some(({ before, after }) => isVague(before) || isVague(after)))
    .filter(({ files }) => files.some(({ before, after }) => isTainted(before) || isTainted(after)))
    .map(({ summary }) => `“${summary.replaceAll(secret, REDACTED)}”`);
  const trashed = listTrash(history)
    .filter(({ state }) => isTainted(state))
    .map(({ file }) => basename(file));
  const notices: string[] = [];
  if (blocked.length) {
    notices.push(`${plural(blocked.length, "earlier change")} can then no longer be undone: ${firstFew(blocked)}.`);
  }
  if (trashed.length) {
    notices.push(`${plural(trashed.length, "file")} in the trash will be gone for good: ${firstFew(trashed)}.`);
  }
  return notices;
}

/**
 * Removes every stored version that holds the secret, takes it out of records, drafts and verdicts, and keeps it out
 * from now on. It takes the lock. Resolves with the number of versions removed.
 */
export async function purgeSecret(workspace: Workspace, value: string): Promise<number> {
  const secret = searchableText(value);
  if (!secret.trim()) throw new UserError("bad-request", "There is no secret to purge: the value is empty.");
  const { history, state } = workspace;
  // Rolling back a half-done change needs its blobs.
  await workspace.recover();
  return workspace.lock.hold(async () => {
    rememberPurged(state, secret);
    const tainted = await versionsHolding(history, secret);
    history.purge(tainted);
    for (const change of history.list()) {
      if (change.summary.includes(secret))
        history.save({ ...change, summary: change.summary.replaceAll(secret, REDACTED) });
    }
    for (const draft of filesUnder(state.path("drafts"))) redactDraft(draft, secret);
    forgetVerdicts(state, ({ reason, text, quotes }) =>
      [reason, text, ...quotes.map((quote) => quote.text)].some((words) => words?.includes(secret)),
    );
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
