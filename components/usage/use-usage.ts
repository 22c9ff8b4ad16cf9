export interface Usage {
  /** In how many conversations Claude opened the note; null when there are none on disk to tell. */
  opened(folderId: string, path: string): number | null;
  /** The same as an honest phrase, such as "not opened in the 41 conversations on disk since 3 November". */
  describe(folderId: string, path: string): string | null;
}

/** Null until transcripts are read, or when they are off. Keeps its identity until the counts change. */
export function useUsage(): Usage | null {
  return null;
}
