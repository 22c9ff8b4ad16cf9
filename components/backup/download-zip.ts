import { toast, toastError } from "@/components/ui/toast";
import { plural } from "@/lib/memory/text/words";
import type { BackupTold } from "@/lib/server/backup/downloads";
import { download } from "./download";

export type SavedBackup = BackupTold & { name: string };

/** Downloads a backup of everything, or of these folders, and says how that went in a toast. Null if it failed. */
export async function downloadZip(folderIds?: string[]): Promise<SavedBackup | null> {
  try {
    const { name, headers } = await download("backup", { folderIds });
    const bytes = Uint8Array.from(atob(headers.get("X-Backup-Summary") ?? ""), (char) => char.charCodeAt(0));
    const told: BackupTold = JSON.parse(new TextDecoder().decode(bytes));
    const cautions = [
      told.secretCount > 0 && `It holds ${plural(told.secretCount, "secret")} and is not encrypted.`,
      told.warningCount > 0 && (told.warningCount === 1 ? told.warnings[0] : "Some files could not be included."),
    ].filter(Boolean);
    toast([`Downloaded ${name}.`, ...cautions].join(" "), { isError: cautions.length > 0 });
    return { ...told, name };
  } catch (error) {
    toastError(error);
    return null;
  }
}
