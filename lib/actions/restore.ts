import { basename, dirname, join } from "node:path";
import type { Plan, Step } from "@/lib/changes/plan";
import { folderHolding, restoreVersions, type StoredHistory, type Wanted } from "@/lib/changes/restore/versions";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import { selfAndParents } from "@/lib/disk/look";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { groupBy } from "@/lib/memory/group-by";
import { getFolder } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";

export const storedHistoryOf = ({ history }: Workspace): StoredHistory => ({
  changes: history.list(),
  readBlob: history.blobs.get,
  hasBlob: history.blobs.has,
});

export function restorePlan(workspace: Workspace, wanted: Wanted[]): Plan {
  if (!wanted.length) throw new UserError("not-found", "There is nothing left to restore.");
  const past = storedHistoryOf(workspace);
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

/** The latest deletion of each file, by the memory folder that it was in, which may be gone too. */
export function trashByFolder(model: Model, items: TrashItem[]): Map<string, TrashItem[]> {
  const latest = [...groupBy(items, ({ file }) => file).values()].map(([item]) => item);
  const dirOf = ({ file }: TrashItem) =>
    folderHolding(model, file)?.path ?? selfAndParents(file).find((dir) => basename(dir) === "memory") ?? dirname(file);
  return groupBy(latest, dirOf);
}
