import { isKnown } from "@/lib/changes/plan";
import { listTrash, type TrashItem } from "@/lib/disk/history/trash";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { accept, alarmsIn, newChanges } from "@/lib/server/activity/news";
import { findInTrash, restorePlan } from "@/lib/server/activity/restore";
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
  return { plan: restorePlan(workspace, [{ file, state, replaces: true }]), confirm: true, afterApply };
}

export function proposeFromTrash(workspace: Workspace, items: Pick<TrashItem, "changeId" | "file">[]): Proposal {
  const wanted = findInTrash(workspace, items).map((item) => ({ ...item, replaces: false }));
  const afterApply = () => {
    const waiting = new Set(listTrash(workspace.history).map(({ changeId }) => changeId));
    return accept(
      workspace,
      items.map(({ changeId }) => changeId).filter((id) => !waiting.has(id)),
    );
  };
  return { plan: restorePlan(workspace, wanted), afterApply };
}

export function proposeRestoreAll(workspace: Workspace, alarm: "lost" | "reversed"): Proposal {
  const alarms = alarmsIn(workspace, newChanges(workspace))[alarm];
  const afterApply = () =>
    accept(
      workspace,
      alarms.map(({ changeId }) => changeId),
    );
  return { plan: restorePlan(workspace, alarms), confirm: true, afterApply };
}
