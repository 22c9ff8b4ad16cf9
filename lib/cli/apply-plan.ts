import type { Change, Plan } from "@/lib/changes/plan";
import type { Workspace } from "@/lib/disk/workspace";
import type { Flags } from "./invocation";
import { print, progress, tell } from "./print/terminal";

const actionOf = ({ expected, write }: Plan["steps"][number]) => (!write ? "remove" : expected ? "change" : "create");

/** A plan as the `--json` of every command that writes. */
export const planJson = (plan: Plan, change: Change | null) => ({
  change: change?.id ?? null,
  summary: plan.summary,
  files: plan.steps.map((step) => ({ file: step.file, action: actionOf(step) })),
  notices: plan.notices,
});

/** Applies a plan, unless this is a dry run, and says what it did. With `--json`, stdout is left to the caller. */
export async function applyFromCommand(workspace: Workspace, plan: Plan, flags: Flags): Promise<Change | null> {
  const report = progress(plan.summary);
  const change = flags.dryRun ? null : await workspace.apply(plan, report).finally(() => report(1, 1));
  for (const notice of [...workspace.notices.splice(0), ...plan.notices]) tell(notice, "yellow");
  const say = flags.json ? tell : print;
  if (!plan.steps.length) say("Nothing to change.");
  else {
    say(plan.summary, "bold");
    for (const step of plan.steps) say(`  ${actionOf(step)} ${step.file}`);
    tell(change ? `Done. To take it back: memory-dashboard undo ${change.id}` : "Dry run: nothing was changed.");
  }
  return change;
}
