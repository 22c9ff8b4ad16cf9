import type { Model } from "@/lib/memory/model";

/** Long enough for a page to get one answer and ask for the next. */
const LULL_MS = 250;
const MOST_MS_PER_NOTE = 1;

/** Holds background work back while the first requests are answered: until a lull, or a limit that grows with the home. */
export class HeadStart {
  private busy = 0;
  private lull: NodeJS.Timeout | undefined;

  constructor(
    { folders }: Model,
    private start: (() => void) | null,
  ) {
    const notes = folders.reduce((sum, folder) => sum + folder.notes.length, 0);
    setTimeout(this.end, LULL_MS + notes * MOST_MS_PER_NOTE).unref();
    this.lull = setTimeout(this.end, LULL_MS);
  }

  async during<T>(answer: () => T): Promise<Awaited<T>> {
    this.busy++;
    clearTimeout(this.lull);
    try {
      return await answer();
    } finally {
      if (--this.busy === 0 && this.start) this.lull = setTimeout(this.end, LULL_MS);
    }
  }

  private readonly end = () => {
    this.start?.();
    this.start = null;
  };
}
