import { basename, dirname, join } from "node:path";
import { planInSteps } from "@/lib/actions/plan-in-turns";
import type { Proposal } from "@/lib/actions/proposal";
import type { Plan, Step } from "@/lib/changes/plan";
import { isKnown } from "@/lib/changes/plan";
import { presentPathOf, presentPlaceOf } from "@/lib/changes/restore/moves";
import { folderHolding, restoreVersions, type StoredHistory, type Wanted } from "@/lib/changes/restore/versions";
import { isDirectory, selfAndParents } from "@/lib/disk/files/look";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import { inTurns } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { accept, alarmsIn, newChanges } from "./news";

export const storedHistoryOf = ({ history }: Workspace): StoredHistory => ({
  changes: history.list(),
  readBlob: history.blobs.get,
  hasBlob: history.blobs.has,
});

export const restorePlan = (workspace: Workspace, wanted: Wanted[]) => atOnce(restorePlanInSteps(workspace, wanted));

export function* restorePlanInSteps(workspace: Workspace, wanted: Wanted[]): Steps<Plan> {
  if (!wanted.length) throw new UserError("not-found", "There is nothing left to restore.");
  const past = storedHistoryOf(workspace);
  const aside = new Map<string, Step["restores"]>();
  const onAside = (target: string, { file, deletedFrom, state }: Wanted) =>
    state && aside.set(target, { file: deletedFrom ?? file, version: state.version });
  const plan = yield* planInSteps(workspace, (builder) => restoreVersions(builder, past, wanted, onAside));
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

export async function proposeFromTrash(
  workspace: Workspace,
  items: Pick<TrashItem, "changeId" | "file">[],
): Promise<Proposal> {
  const changes = workspace.history.list();
  const wanted = await inTurns(
    mapInSteps(findInTrash(workspace, items), (item) => ({
      ...item,
      file: presentPlaceOf(changes, item.changeId, item.file, (dir) => !isDirectory(dir)),
      deletedFrom: item.file,
      replaces: false,
    })),
  );
  const afterApply = () => {
    const waiting = new Set(listTrash(workspace.history).map(({ changeId }) => changeId));
    return accept(
      workspace,
      items.map(({ changeId }) => changeId).filter((id) => !waiting.has(id)),
    );
  };
  return { plan: await inTurns(restorePlanInSteps(workspace, wanted)), afterApply };
}

export async function proposeFolder(workspace: Workspace, dir: string): Promise<Proposal> {
  const items = trashByFolder(workspace.model, listTrash(workspace.history)).get(dir) ?? [];
  return { ...(await proposeFromTrash(workspace, items)), confirm: true };
}

export async function proposeRestoreAll(workspace: Workspace, alarm: "lost" | "reversed"): Promise<Proposal> {
  const alarms = (await inTurns(alarmsIn(workspace, newChanges(workspace))))[alarm];
  const afterApply = () =>
    accept(
      workspace,
      alarms.map(({ changeId }) => changeId),
    );
  const plan = await inTurns(restorePlanInSteps(workspace, alarms));
  const oldestFirst = workspace.history.list().toReversed();
  const latestIds = new Map(oldestFirst.flatMap(({ id, files }) => files.map(({ file }) => [file, id] as const)));
  const notices = alarms
    .filter(({ file, changeId, replaces }) => replaces && latestIds.get(file) !== changeId)
    .map(({ file }) => `${basename(file)} was changed again after that, which is taken back too. History keeps it.`);
  return { plan: { ...plan, notices: [...plan.notices, ...notices] }, confirm: true, afterApply };
}
