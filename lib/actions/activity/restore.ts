import { basename, dirname, join } from "node:path";
import type { Proposal } from "@/lib/actions/proposal";
import type { Plan, Step } from "@/lib/changes/plan";
import { isKnown } from "@/lib/changes/plan";
import { presentPathOf, presentPlaceOf } from "@/lib/changes/restore/moves";
import { folderHolding, restoreVersions, type StoredHistory, type Wanted } from "@/lib/changes/restore/versions";
import { isDirectory, selfAndParents } from "@/lib/disk/files/look";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { accept, alarmsIn, newChanges } from "./news";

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

export function proposeVersion(
  workspace: Workspace,
  changeId: string,
  file: string,
  side: "before" | "after",
): Proposal {
  const { files } = workspace.history.get(changeId);
  const state = files.find((entry) => entry.file === file)?.[side] ?? null;
  if (!isKnown(state)) throw new UserError("not-found", `History does not have that version of ${file}.`);
  const afterApply = () => accept(workspace, files.length === 1 ? [changeId] : []);
  return {
    plan: restorePlan(workspace, [
      { file: presentPathOf(workspace.history.list(), changeId, file), state, replaces: true },
    ]),
    confirm: true,
    afterApply,
  };
}

export function proposeFromTrash(workspace: Workspace, items: Pick<TrashItem, "changeId" | "file">[]): Proposal {
  const changes = workspace.history.list();
  const wanted = findInTrash(workspace, items).map((item) => ({
    ...item,
    file: presentPlaceOf(changes, item.changeId, item.file, (dir) => !isDirectory(dir)),
    deletedFrom: item.file,
    replaces: false,
  }));
  const afterApply = () => {
    const waiting = new Set(listTrash(workspace.history).map(({ changeId }) => changeId));
    return accept(
      workspace,
      items.map(({ changeId }) => changeId).filter((id) => !waiting.has(id)),
    );
  };
  return { plan: restorePlan(workspace, wanted), afterApply };
}

export function proposeFolder(workspace: Workspace, dir: string): Proposal {
  const items = trashByFolder(workspace.model, listTrash(workspace.history)).get(dir) ?? [];
  return { ...proposeFromTrash(workspace, items), confirm: true };
}

export function proposeRestoreAll(workspace: Workspace, alarm: "lost" | "reversed"): Proposal {
  const alarms = alarmsIn(workspace, newChanges(workspace))[alarm];
  const afterApply = () =>
    accept(
      workspace,
      alarms.map(({ changeId }) => changeId),
    );
  const plan = restorePlan(workspace, alarms);
  const changes = workspace.history.list();
  const latest = (file: string) => changes.find(({ files }) => files.some((entry) => entry.file === file));
  const notices = alarms
    .filter(({ file, changeId, replaces }) => replaces && latest(file)?.id !== changeId)
    .map(({ file }) => `${basename(file)} was changed again after that, which is taken back too. History keeps it.`);
  return { plan: { ...plan, notices: [...plan.notices, ...notices] }, confirm: true, afterApply };
}
