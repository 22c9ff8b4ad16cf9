import { type Entry, entriesOf } from "@/lib/memory/index/entries";
import { statesFact } from "@/lib/memory/index/facts";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, InstructionFile, InstructionScope, Model, Note, TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { blocksIn, type Statement } from "@/lib/memory/similarity/statements";
import { memoize } from "@/lib/memory/util/memoize";
import { isInDiary } from "./standing";

/** One thing that Claude is told: a note, or a paragraph or item of an index or an instruction file. */
export type Source =
  | { kind: "note"; file: Note }
  | { kind: "fact"; file: TextFile; block: Statement; entry: Entry }
  | { kind: "instruction"; file: TextFile; block: Statement };

export const noteSource = memoize((file: Note): Source => ({ kind: "note", file }));

const factsIn = memoize((file: TextFile) => {
  const byLine = new Map<number, Entry>();
  for (const entry of entriesOf(file).filter(statesFact)) {
    for (let line = entry.line; line <= entry.endLine; line++) byLine.set(line, entry);
  }
  return (byLine.size ? blocksIn(file.text) : []).flatMap((block) => {
    const entry = byLine.get(block.line);
    return entry ? { kind: "fact" as const, file, block, entry } : [];
  });
});

/** The facts of a folder's index, less its diary. */
export const factSources = (folder: Folder): Source[] =>
  folder.index ? factsIn(folder.index).filter(({ block }) => !isInDiary(folder, block.line)) : [];

const instructionsIn = memoize((file: TextFile) =>
  blocksIn(file.text).map((block): Source => ({ kind: "instruction", file, block })),
);

/** A file of the folder that an instruction file imports is memory still. */
export const instructionSources = (folder: Folder, instructions: InstructionFile[]) =>
  instructions.filter(({ realFile }) => !isInside(folder.path, realFile)).flatMap(instructionsIn);

const NO_INSTRUCTIONS: InstructionFile[] = [];

/** Of a shared folder's projects, only the user's own instructions are sure to load in all. */
export function instructionsOf(model: Model, folder: Folder): InstructionFile[] {
  const project = folder.alsoUsedBy.length ? undefined : findProject(model, folder.projectId);
  const owner = project?.root ? project : model.configDirs.find(({ path }) => path === folder.configDir);
  return owner?.instructions ?? NO_INSTRUCTIONS;
}

export const writtenMsOf = (file: TextFile) => (file as Partial<Note>).writtenMs ?? file.committedMs ?? file.mtimeMs;

const CHECKED_IN: (InstructionScope | undefined)[] = ["parent", "project", "rule", "import"];

/** A repository's instruction file has only the time of its checkout, so it may be any amount older than it seems. */
export const mayBeOlder = (file: TextFile) => CHECKED_IN.includes((file as Partial<InstructionFile>).scope);
