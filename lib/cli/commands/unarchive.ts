import { proposeUnarchive } from "@/lib/actions/archive";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { locateFiles } from "@/lib/cli/locate-files";
import { printJson } from "@/lib/cli/print/terminal";
import { Workspace } from "@/lib/disk/workspace";

export async function run({ env, flags, args }: Invocation): Promise<void> {
  const workspace = new Workspace(env);
  if (!flags.dryRun) await workspace.recover();
  const { plan, afterApply } = await proposeUnarchive(workspace, locateFiles(workspace.model, args));
  const change = await applyFromCommand(workspace, plan, flags);
  if (change) afterApply();
  if (flags.json) printJson(planJson(plan, change));
}
