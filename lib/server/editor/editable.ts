// What an editor opens. Text comes straight from the disk, so that a conflict can be merged at once.

import { firstIndexText } from "@/lib/changes/entries/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import { takesEntries } from "@/lib/changes/notes/create-note";
import { notLossless } from "@/lib/changes/plan-builder";
import { getInstruction, instructionProblem } from "@/lib/changes/save/save-instruction";
import { readContent } from "@/lib/disk/files/read-file";
import { readFolderFile, textAndVersion } from "@/lib/disk/model/folder-text";
import { type Conventions, conventionsOf } from "@/lib/memory/conventions";
import type { Draft, EditTarget } from "@/lib/memory/draft";
import { UserError } from "@/lib/memory/errors";
import { findPointer, wordsOf } from "@/lib/memory/index/entry-words";
import { getFolder } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { newNoteText } from "@/lib/memory/note/new-note";
import { isMarkdownPath } from "@/lib/memory/paths";
import { decode, toLf } from "@/lib/memory/text/text";

export interface Editable {
  kind: "note" | "index" | "text";
  /** Absolute; for a new note, its folder. */
  file: string;
  /** For a file that does not exist yet, the text to start from. */
  disk: Draft["base"];
  conventions: Conventions | null;
  /** For a note: the index its entry is in or would go in, and the pointer's line there. */
  index: { text: string; line: number | null; hasTitle: boolean } | null;
}

const NO_ENTRY = { title: "", hook: "" };

export function editableOf(model: Model, target: EditTarget): Editable {
  if (target.kind === "instruction") return instruction(model, target.file);
  const folder = getFolder(model, target.folderId);
  const conventions = conventionsOf(folder);
  const stored = readIfThere(folder, INDEX_NAME);
  const path = target.kind === "note" ? target.path : INDEX_NAME;
  const indexText = stored?.text ?? firstIndexText(folder, (note) => note.path !== path);

  if (target.kind === "new") {
    // The stamp is set on saving; a fixed one keeps the template the same between requests.
    const text = newNoteText(
      { name: "", description: "", type: target.type, body: "", modifiedMs: 0 },
      conventions.shape,
    );
    return {
      kind: "note",
      file: folder.path,
      conventions,
      disk: {
        ...NO_ENTRY,
        version: null,
        text: text
          .replace(/^ *modified: .*\n/m, "")
          .replaceAll(': ""', ":")
          .replace(/\n+$/, "\n"),
      },
      index: takesEntries(folder) ? { text: indexText, line: null, hasTitle: true } : null,
    };
  }
  const file = fileIn(folder, path);
  const content = readIfThere(folder, path);
  if (content) refuseIfLossy(file);
  const version = content?.version ?? null;
  if (path === INDEX_NAME) {
    return { kind: "index", file, conventions, index: null, disk: { ...NO_ENTRY, version, text: indexText } };
  }
  const isNote = isMarkdownPath(path);
  // The entry of a deleted note may still be there.
  const scope = content ? folder : { ...folder, notes: [...folder.notes, { path, name: null }] };
  const entry = findPointer(indexText, scope, path);
  const hasTitle = !entry || entry.setTitle !== null;
  return {
    kind: isNote ? "note" : "text",
    file,
    conventions,
    disk: { ...wordsOf(entry), version, text: content?.text ?? "" },
    index: isNote && takesEntries(folder) ? { text: indexText, line: entry?.line ?? null, hasTitle } : null,
  };
}

function instruction(model: Model, file: string): Editable {
  const problem = instructionProblem(getInstruction(model, file));
  if (problem) throw new UserError("forbidden", problem);
  const content = readContent(file);
  const { text, version } = content ? textAndVersion(file, content.bytes) : { text: "", version: null };
  refuseIfLossy(file);
  return { kind: "text", file, conventions: null, index: null, disk: { ...NO_ENTRY, version, text: toLf(text) } };
}

function readIfThere(folder: Folder, path: string) {
  try {
    const { text, version } = readFolderFile(folder, path);
    return { text: toLf(text), version };
  } catch (error) {
    if (error instanceof UserError && error.code === "not-found") return null;
    throw error;
  }
}

function refuseIfLossy(file: string): void {
  const content = readContent(file);
  if (content && !decode(content.bytes)?.lossless) throw notLossless(file);
}
