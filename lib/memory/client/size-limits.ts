// Apart from `load.ts`, so that a page can draw a limit without fetching the YAML parser.

/** The client's limits on an index. */
export const BUDGET = {
  lines: 200,
  /** UTF-16 code units, not bytes. */
  chars: 25_000,
  /** From here the client asks the model to compact the index... */
  pruneLines: 160,
  /** ...to under this. */
  aimLines: 140,
  aimChars: 17_500,
  /** A larger index or instruction file does not load at all. */
  fileBytes: 4 * 1024 * 1024,
} as const;

/** The advice for an instruction file. Nothing is cut there. */
export const ADVISED_LINES = 200;
