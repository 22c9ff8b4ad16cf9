// A restore from the page: the zip is uploaded once, then planned again for each change to the form.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { afterRestore } from "@/lib/actions/backup/after-restore";
import { planRestoreInSteps, type RestoreOptions } from "@/lib/actions/backup/restore";
import type { RestoredFolder } from "@/lib/actions/backup/restore-report";
import type { Proposal } from "@/lib/actions/proposal";
import { checkMapping, suggestMappings } from "@/lib/disk/backup/mappings";
import { type Backup, readBackupInSteps } from "@/lib/disk/backup/read-backup";
import { readContent } from "@/lib/disk/files/read-file";
import { inTurns, mapInSlices } from "@/lib/disk/in-slices";
import { UserError } from "@/lib/memory/errors";
import { memoize } from "@/lib/memory/util/memoize";
import type { Dashboard } from "@/lib/server/dashboard";
import { diffFile } from "@/lib/server/preview/file-diff";

const KEPT_MS = 60 * 60 * 1000;
const MOST_LISTED = 50;

/** Only the latest is kept, and not for long: it may be large. */
const uploadOf = memoize((_: Dashboard): { id?: string; backup?: Backup; expiry?: NodeJS.Timeout } => ({}));

export async function openBackup(dashboard: Dashboard, zip: Buffer, name: string) {
  const id = randomUUID();
  const backup = await dashboard.events.during("Opening the backup", () => inTurns(readBackupInSteps(zip, name)));
  const upload = uploadOf(dashboard);
  clearTimeout(upload.expiry);
  Object.assign(upload, { id, backup, expiry: setTimeout(() => delete upload.backup, KEPT_MS).unref() });
  const { createdAt, home, folders } = backup;
  const files = folders.reduce((sum, folder) => sum + folder.files.length, 0);
  return { id, name, createdAt, home, files, suggestions: suggestMappings(backup, dashboard.model) };
}
export type OpenedBackup = Awaited<ReturnType<typeof openBackup>>;

type Request = RestoreOptions & { uploadId: string };

async function plan(dashboard: Dashboard, { uploadId, ...options }: Request) {
  const { id, backup } = uploadOf(dashboard);
  if (id !== uploadId || !backup) throw new UserError("not-found", "This backup is no longer open. Choose it again.");
  const mappings = options.mappings.map((mapping) => checkMapping(backup, dashboard.env.home, mapping));
  return { backup, ...(await inTurns(planRestoreInSteps(dashboard.workspace, backup, { ...options, mappings }))) };
}

export async function previewRestore(dashboard: Dashboard, request: Request) {
  const { backup, plan: planned, folders, instructions, repositories } = await plan(dashboard, request);
  let diffsLeft = MOST_LISTED;
  const view = async ({ files, leftOut, ...folder }: RestoredFolder, i: number) => {
    const count = (outcome: string) => files.filter((file) => file.outcome === outcome).length;
    const clashing = files.filter(({ outcome }) => ["both", "existing", "incoming"].includes(outcome));
    const clashes = await mapInSlices(clashing.slice(0, Math.max(diffsLeft, 0)), async ({ path }) => {
      const file = join(folder.to ?? "", path);
      const incoming = backup.folders[i]?.files.find((other) => other.path === path)?.bytes ?? null;
      return { path, diff: await diffFile(file, readContent(file)?.bytes ?? null, incoming) };
    });
    diffsLeft -= clashes.length;
    const counts = { added: count("added"), identical: count("identical"), merged: count("merged") };
    return {
      ...folder,
      ...counts,
      different: clashing.length,
      clashes,
      leftOut: leftOut.slice(0, MOST_LISTED),
      leftOutCount: leftOut.length,
    };
  };
  return {
    changes: planned.steps.length,
    folders: await mapInSlices(folders, view),
    instructions,
    repositories: repositories.map(({ root, files }) => ({ root, files: files.length })),
    warnings: backup.warnings,
  };
}

export async function proposeRestore(dashboard: Dashboard, request: Request): Promise<Proposal> {
  const { backup, plan: planned, folders } = await plan(dashboard, request);
  const afterApply = () => {
    afterRestore(dashboard.workspace, backup, folders);
    dashboard.workspace.rescan();
  };
  return { plan: planned, confirm: planned.steps.length > 0, afterApply };
}
