import { basename } from "node:path";
import { findInTrash, restorePlan, trashByFolder } from "@/lib/actions/restore";
import { isKnown } from "@/lib/changes/plan";
import { presentPathOf, presentPlaceOf } from "@/lib/changes/restore/moves";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import { isDirectory } from "@/lib/disk/look";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { accept, alarmsIn, newChanges } from "@/lib/server/activity/news";
import type { Proposal } from "@/lib/server/define";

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
