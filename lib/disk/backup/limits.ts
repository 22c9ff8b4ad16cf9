const MB = 1024 * 1024;

/** What a backup may hold. `backup` keeps to these too, so it never writes what `restore` would refuse. */
export const BACKUP_LIMITS = {
  /** The zip itself, and everything in it once expanded. */
  bytes: 256 * MB,
  /** Below the 65,535 at which a zip needs the ZIP64 extension. */
  entries: 60_000,
  manifestBytes: 32 * MB,
} as const;
