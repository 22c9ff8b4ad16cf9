const MB = 1024 * 1024;

/** What we refuse to read or accept. Each is far above real use; docs/safety.md lists them. */
export const LIMITS = {
  fileBytes: 8 * MB,
  filesPerFolder: 20_000,
  folderDepth: 16,
  /** No system opens a longer path, so a setting or an import that names one is ignored. */
  pathChars: 4096,
  /** A file at the limit must fit in a request after JSON escaping. */
  requestBytes: 32 * MB,
  /** A backup's zip, and everything in it once expanded. */
  backupBytes: 256 * MB,
  /** Below the 65,535 at which a zip needs the ZIP64 extension, which we read but do not write. */
  backupEntries: 60_000,
  /** Of one rule, for links and entries. */
  findingsPerFile: 1000,
  /** Each repair reads its file again, so one run makes this many bytes' worth of repairs to a file. */
  repairBytes: 50 * 1024 * 1024,
} as const;

/** The longest that a review may wait, or a snooze last. */
export const MOST_DUE_DAYS = 3650;

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const [size, unit] = bytes < MB ? [bytes / 1024, "KB"] : [bytes / MB, "MB"];
  return `${Number(size.toFixed(size < 10 ? 1 : 0))} ${unit}`;
}

/** Notes that can be merged into one at a time. */
export const MOST_MERGED_NOTES = 50;
