import type { Finding } from "@/lib/audit/finding";
import type { Reported } from "@/lib/audit/folder-rules";
import type { FolderContext, Rule } from "@/lib/audit/rule";
import { placeIn, toFindings } from "@/lib/audit/to-findings";
import { plannedIndex, plannedNote } from "@/lib/changes/planned-folder";
import type { Folder } from "@/lib/memory/model";

/** A folder, and what its rules may ask of the world around it. */
export interface FolderInView {
  folder: Folder;
  context: FolderContext;
}

/** The rules that take one note at a time look at `file` only. */
export async function check(rules: Rule[], { folder, context }: FolderInView, file?: string): Promise<Finding[]> {
  const note = folder.notes.find((own) => own.file === file && !own.problem);
  const surroundings = { now: Date.now(), exists: () => false, opened: () => null, citations: () => null };
  const model = { home: "", configDirs: [], projects: [], folders: [folder] };
  const reported: Reported[] = [];
  for (const rule of rules) {
    const ofNote = note && (rule.note?.(note) ?? rule.file?.(note, surroundings, folder, model));
    const ofFolder = await rule.folder?.(folder, context);
    for (const report of [...(ofNote ?? []), ...(ofFolder ?? [])]) reported.push([rule, report]);
  }
  return toFindings(reported, (own) => placeIn(folder, own));
}

/** As things were when a file held another text, or with null, when it was not there. */
export function withText({ folder, context }: FolderInView, file: string, text: string | null): FolderInView {
  const notes = folder.notes.flatMap((note) => {
    if (note.file !== file) return note;
    return text === null ? [] : { ...plannedNote(note.path, text, note.mtimeMs), file, realFile: note.realFile };
  });
  let { index } = folder;
  if (index?.file === file) {
    const earlier = plannedIndex(text, folder);
    index = earlier && { ...earlier, file, realFile: index.realFile, mtimeMs: index.mtimeMs };
  }
  return { folder: { ...folder, notes, index }, context };
}
