import { planInTurns } from "@/lib/actions/plan-in-turns";
import { fileIn, pathIn } from "@/lib/changes/folder-file";
import type { Selection } from "@/lib/changes/notes/selection";
import type { Intent, PlanBuilder } from "@/lib/changes/plan-builder";
import type { Workspace } from "@/lib/disk/workspace";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";

/** A plan that adds one note. The result says where it is. */
export function creating(workspace: Workspace, id: string, add: (plan: PlanBuilder, folder: Folder) => string) {
  const { model } = workspace;
  const result = { folderId: id, path: "" };
  const plan = workspace.plan((builder) => {
    result.path = add(builder, getFolder(model, id));
    return `Create ${result.path}`;
  });
  return { plan, result };
}

/** A plan that moves notes. The result says where each is now. */
export async function moving(workspace: Workspace, notes: Selection, to: Folder, move: Intent) {
  const { model } = workspace;
  const plan = await planInTurns(workspace, move);
  const movedTo = new Map(plan.steps.map((step) => [step.file, step.movedTo]));
  const result = notes.map(({ folderId, path }) => {
    const file = movedTo.get(fileIn(getFolder(model, folderId), path));
    return file ? { folderId: to.id, path: pathIn(to.path, file) } : { folderId, path };
  });
  return { plan, result };
}
