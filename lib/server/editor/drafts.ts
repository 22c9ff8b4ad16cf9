import { lstatOf } from "@/lib/disk/files/look";
import { fileOfTarget, listDrafts, readDraft, targetOfFile, writeDraft } from "@/lib/disk/state/drafts";
import type { Workspace } from "@/lib/disk/workspace";
import type { Draft, DraftTarget } from "@/lib/memory/draft";
import { findFolder, instructionFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";

/** As `Editable.file`, without reading it; for a new note or a fact, its folder. Null where no editor could open. */
function editedFile(model: Model, target: DraftTarget): string | null {
  if (target.kind === "instruction") return instructionFiles(model).has(target.file) ? target.file : null;
  return fileOfTarget(model, target) ?? findFolder(model, target.folderId)?.path ?? null;
}

/** The drafts that an editor can still open, each with its file. */
export const openDrafts = ({ state, model }: Workspace) =>
  listDrafts(state).flatMap((draft) => {
    const file = editedFile(model, draft.target);
    return file ? [{ ...draft, file }] : [];
  });

/** Where we have moved a target's file, and its draft with it. Null if it is in place, or was deleted. */
function movedTarget({ state, model, history }: Workspace, target: DraftTarget): DraftTarget | null {
  const file = fileOfTarget(model, target);
  if (!file || lstatOf(file) || readDraft(state, target)) return null;
  const last = history.list().find(({ files }) => files.some((entry) => entry.file === file));
  const movedTo = last?.files.find((entry) => entry.file === file)?.movedTo;
  const arrival = last?.files.find((entry) => entry.file === movedTo && entry.before === null);
  return last?.by === "dashboard" && arrival && lstatOf(arrival.file) ? targetOfFile(model, arrival.file) : null;
}

/** An editor that was open while its note moved still names the old place. Null discards the draft. */
export function keepDraft(workspace: Workspace, target: DraftTarget, draft: Draft | null): void {
  writeDraft(workspace.state, movedTarget(workspace, target) ?? target, draft);
}
