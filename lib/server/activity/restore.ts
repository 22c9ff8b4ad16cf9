import { basename, join } from "node:path";
import { isKnown, type Plan, type Step } from "@/lib/changes/plan";
import { restoreVersions, type Wanted } from "@/lib/changes/restore/versions";
import { undoPlan } from "@/lib/changes/undo";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import { INDEX_NAME } from "@/lib/memory/model";
import { undoneIn } from "./news";

export function restorePlan(workspace: Workspace, wanted: Wanted[]): Plan {
  const { history } = workspace;
  if (!wanted.length) throw new UserError("not-found", "There is nothing left to restore.");
  const past = { changes: history.list(), readBlob: history.blobs.get, hasBlob: history.blobs.has };
  const aside = new Map<string, Step["restores"]>();
  const onAside = (target: string, { file, deletedFrom, state }: Wanted) =>
    state && aside.set(target, { file: deletedFrom ?? file, version: state.version });
  const plan = workspace.plan((builder) => restoreVersions(builder, past, wanted, onAside));
  return { ...plan, steps: plan.steps.map((step) => ({ ...step, restores: aside.get(step.file) })) };
}

export function findInTrash({ history }: Workspace, items: Pick<TrashItem, "changeId" | "file">[]): TrashItem[] {
  const trash = new Map(listTrash(history).map((item) => [item.changeId + item.file, item]));
  return items.map(({ changeId, file }) => {
    const item = trash.get(changeId + file);
    if (!item) throw new UserError("not-found", `${basename(file)} is no longer in the trash.`);
    return item;
  });
}

/** The latest deletion of a folder's note that the trash still holds. */
export function trashedAt({ history, model }: Workspace, folderId: string, path: string) {
  const file = join(getFolder(model, folderId).path, path);
  const item = listTrash(history).find((candidate) => candidate.file === file);
  return item ? { changeId: item.changeId, file } : null;
}

/** As an undo. But someone else's change to a note is recorded apart from its entry, which must follow all the same. */
export function revertPlan(workspace: Workspace, changeId: string): Plan {
  const change = workspace.history.get(changeId);
  const undoneBy = undoneIn(workspace.history.list()).get(changeId);
  if (undoneBy) throw new UserError("conflict", `This change is already undone. To redo it, undo ${undoneBy}.`);
  const undo = undoPlan(change, workspace.history.blobs.get);
  const comesOrGoes = change.files.every(({ before, after, movedTo }) => !movedTo && (!before || !after));
  const isIndexOnly = change.files.every(({ file }) => basename(file) === INDEX_NAME);
  if (change.by === "dashboard" || !comesOrGoes || isIndexOnly) return undo;
  const wanted = change.files.map(({ file, before }) => ({
    file,
    state: isKnown(before) ? before : null,
    replaces: false,
    isExact: true,
  }));
  const plan = restorePlan(workspace, wanted);
  // A new note goes only as it was created: later words in it are not part of this change.
  const created = new Map(undo.steps.filter(({ write }) => !write).map((step) => [step.file, step]));
  const steps = plan.steps.map((step) => created.get(step.file) ?? step);
  return { ...plan, steps, summary: undo.summary, undoes: changeId };
}
