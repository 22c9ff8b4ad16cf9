import { join } from "node:path";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import type { OnProgress } from "@/lib/disk/apply/apply";
import { slicePause } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import { decode, lineAt } from "@/lib/memory/text/text";
import { collectBackup } from "./collect";
import type { Backup } from "./read-backup";
import { zipBackup } from "./write-backup";

export interface HeldSecret {
  file: string;
  line: number;
  kind: string;
}

export interface BackupSummary {
  folders: number;
  files: number;
  bytes: number;
  secrets: HeldSecret[];
  warnings: string[];
}

/** A zip of everything, or of these folders, and what the user should know about it. */
export async function makeBackup(workspace: Workspace, folderIds?: string[], onProgress?: OnProgress) {
  const half =
    (start: number): OnProgress =>
    (done, total) =>
      onProgress?.(start * total + done, 2 * total);
  const backup = await collectBackup(workspace, folderIds, half(0));
  const zip = await zipBackup(backup, half(1));
  const summary: BackupSummary = {
    folders: backup.folders.filter(({ role }) => role.kind !== "instructions").length,
    files: backup.folders.reduce((sum, { files }) => sum + files.length, 0),
    bytes: zip.length,
    secrets: await secretsIn(backup),
    warnings: backup.warnings,
  };
  return { zip, summary };
}

async function secretsIn({ folders }: Backup): Promise<HeldSecret[]> {
  const held: HeldSecret[] = [];
  const pause = slicePause();
  for (const folder of folders) {
    for (const { path, bytes } of folder.files) {
      await pause();
      const text = decode(bytes)?.text ?? "";
      for (const { kind, start } of await findSecrets(text)) {
        held.push({ file: join(folder.path, path), line: lineAt(text, start), kind });
      }
    }
  }
  return held;
}
