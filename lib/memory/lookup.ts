import { UserError } from "./errors";
import type { Folder, InstructionFile, Model, Note, Project, TextFile } from "./model";
import { memoize } from "./util/memoize";

const byId = memoize((items: { id: string }[]) => new Map(items.map((item) => [item.id, item])));
const byPath = memoize((notes: Note[]) => new Map(notes.map((note) => [note.path, note])));

export const findFolder = (model: Model, id: string | null) => byId(model.folders).get(id ?? "") as Folder | undefined;
export const findProject = (model: Model, id: string | null) =>
  byId(model.projects).get(id ?? "") as Project | undefined;
export const findNote = (folder: Folder, path: string) => byPath(folder.notes).get(path);

function required<T>(found: T | undefined, message: string): T {
  if (found === undefined) throw new UserError("not-found", message);
  return found;
}

export const getFolder = (model: Model, id: string) =>
  required(findFolder(model, id), "This memory folder is no longer here.");
export const getProject = (model: Model, id: string) =>
  required(findProject(model, id), "This project is no longer here.");
export const getNote = (folder: Folder, path: string) =>
  required(findNote(folder, path), `${path} is not in ${folder.path}.`);

/** The index, if any, and the notes. */
export const filesOf = (folder: Folder): TextFile[] => (folder.index ? [folder.index, ...folder.notes] : folder.notes);

/** The files that are symlinks, or lie under one. */
export const linkedFilesOf = memoize((folder: Folder) =>
  filesOf(folder).filter(({ file, realFile }) => file !== realFile),
);

/** Every instruction file on the machine, once, by path. */
export const instructionFiles = memoize((model: Model): Map<string, InstructionFile> => {
  const all = [...model.configDirs, ...model.projects].flatMap((owner) => owner.instructions);
  return new Map(all.map((instruction) => [instruction.file, instruction]));
});

/** Every index, note and instruction file. */
export const allFiles = (model: Model): TextFile[] => [
  ...model.folders.flatMap(filesOf),
  ...instructionFiles(model).values(),
];
