import { planUndo } from "@/lib/actions/activity/undo";
import { isVague } from "@/lib/changes/plan";
import { latestUndoable } from "@/lib/changes/undo/undone";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson, withProgress } from "@/lib/cli/print/terminal";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";

export async function run({ env, flags, args: [id] }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  await workspace.recover();
  const { history } = workspace;
  const change = id ? history.get(id) : latestUndoable(history.list());
  if (!change) throw new UserError("not-found", "There is no change made here left to undo.");
  if (!id && change.files.some(({ before }) => isVague(before))) {
    const next = 'To undo an earlier change, give its id: "memory-dashboard history" lists them';
    throw new UserError("unreadable", `“${change.summary}” cannot be undone: what it replaced was purged. ${next}.`);
  }
  const plan = await withProgress("Working out the undo", () => planUndo(workspace, change.id));
  const applied = await applyFromCommand(workspace, plan, flags);
  if (flags.json) printJson(planJson(plan, applied));
}
