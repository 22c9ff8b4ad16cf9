import { LIMITS } from "@/lib/memory/limits";

/** What a backup may hold. `backup` keeps to these too, so it never writes what `restore` would refuse. */
export const BACKUP_LIMITS = {
  bytes: LIMITS.backupBytes,
  entries: LIMITS.backupEntries,
  manifestBytes: 32 * 1024 * 1024,
} as const;
