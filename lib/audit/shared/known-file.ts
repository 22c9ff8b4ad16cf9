import { filesOf, instructionFiles } from "@/lib/memory/lookup";
import type { Model, TextFile } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";

const byName = memoize((model: Model) => {
  const files = [...instructionFiles(model).values(), ...model.folders.flatMap(filesOf)];
  return new Map(files.map((source) => [source.file, source]));
});

/** The note, index or instruction file at this absolute path. */
export const knownFile = (model: Model, file: string): TextFile | undefined => byName(model).get(file);
