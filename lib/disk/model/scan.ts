import type { Environment } from "@/lib/disk/environment";
import { lstatOf, realPath } from "@/lib/disk/files/look";
import { readTextFile } from "@/lib/disk/files/read-file";
import { instructionFiles } from "@/lib/memory/lookup";
import type { Model, TextFile } from "@/lib/memory/model";

/** One pass over the disk. Projects share parents and settings, so each question is asked once per pass. */
export class Scan {
  private readonly answers = new Map<string, unknown>();

  constructor(
    readonly env: Environment,
    /** Real paths that the user has trusted. */
    readonly trusted: string[],
    private readonly previous?: Model,
  ) {}

  once<T>(key: string, compute: () => T): T {
    if (!this.answers.has(key)) this.answers.set(key, compute());
    return this.answers.get(key) as T;
  }

  /** Null when there is no such file. */
  file(file: string): TextFile | null {
    return this.once(`file ${file}`, () => {
      if (!lstatOf(file)) return null;
      const old = this.previous && instructionFiles(this.previous).get(file);
      return readTextFile<TextFile>(file, realPath(file), old, (source) => source);
    });
  }
}
