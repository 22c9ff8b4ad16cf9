import { maskerFor, type Secret, secretsOf } from "@/lib/audit/secrets/secrets";
import { portableName } from "@/lib/disk/backup/entry-name";
import { makeBackup } from "@/lib/disk/backup/make-backup";
import { inTurns, slicePause } from "@/lib/disk/in-slices";
import { exportMarkdown } from "@/lib/memory/export-markdown";
import { filesOf, getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { dayOf } from "@/lib/memory/text/dates";
import { mapInSteps } from "@/lib/memory/util/steps";
import type { Dashboard } from "@/lib/server/dashboard";
import { download } from "@/lib/server/http/respond";

const BACKING_UP = "Backing up";
const MOST_TOLD = 10;
const today = () => dayOf(Date.now());

export type BackupTold = Awaited<ReturnType<typeof makeBackup>>["summary"] & {
  secretCount: number;
  warningCount: number;
};

/** The zip, with what the page must say about it in a header, kept short enough for any HTTP client. */
export async function backupDownload({ workspace, events }: Dashboard, folderIds?: string[]) {
  await workspace.rescanInSlices();
  const { zip, summary } = await makeBackup(workspace, folderIds, (done, total) =>
    events.progress(BACKING_UP, done, total),
  ).finally(() => events.progress(BACKING_UP, 1, 1));
  const told: BackupTold = {
    ...summary,
    secretCount: summary.secrets.length,
    warningCount: summary.warnings.length,
    secrets: summary.secrets.slice(0, MOST_TOLD),
    warnings: summary.warnings.slice(0, MOST_TOLD),
  };
  const encoded = () => Buffer.from(JSON.stringify(told)).toString("base64");
  while (encoded().length > 8000) (told.warnings.length > told.secrets.length ? told.warnings : told.secrets).pop();
  const response = download(`claude-memory-${today()}.zip`, "application/zip", zip);
  response.headers.set("X-Backup-Summary", encoded());
  return response;
}

/** One folder, or with none everything. */
export async function exportDownload({ model, events }: Dashboard, folderId?: string) {
  const folder = folderId ? getFolder(model, folderId) : null;
  const isAgent = ({ kind }: Folder) => Number(kind === "agent");
  const folders = folder
    ? [folder]
    : model.folders.toSorted((a, b) => isAgent(a) - isAgent(b) || a.name.localeCompare(b.name));
  const title = folder ? `What Claude remembers of ${folder.name}` : "What Claude remembers";
  const bytes = await events.during("Exporting", async () => {
    const pieces = await inTurns(exportMarkdown(model, folders, title, Date.now()));
    // The file is meant to be passed on.
    const mask = maskerFor(await secretsIn(folders));
    return Buffer.concat(await inTurns(mapInSteps(pieces, (piece) => Buffer.from(mask(piece)))));
  });
  const name = `${portableName(folder?.name ?? "claude")}-memory-${today()}.md`;
  return download(name, "text/markdown; charset=utf-8", bytes);
}

async function secretsIn(folders: Folder[]): Promise<Secret[]> {
  const pause = slicePause();
  const secrets: Secret[][] = [];
  for (const file of folders.flatMap(filesOf)) {
    secrets.push(await secretsOf(file));
    await pause();
  }
  return secrets.flat();
}
