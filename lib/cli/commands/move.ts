import { resolve } from "node:path";
import { planMove, planShare, planUnshare } from "@/lib/actions/lost/by-path";
import { refuseOwnFolder } from "@/lib/actions/lost/new-home";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import type { Invocation } from "@/lib/cli/invocation";
import { printJson, withProgress } from "@/lib/cli/print/terminal";
import { expandHome } from "@/lib/disk/environment";
import { isDirectory, lstatOf } from "@/lib/disk/files/look";
import { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";

export async function run({ env, flags, args }: Invocation): Promise<void> {
  if (args.some((arg) => !arg.trim())) throw new UserError("bad-request", "FROM and TO must not be empty.");
  if (flags.share && flags.unshare) throw new UserError("bad-request", "Give --share or --unshare, not both.");
  const [from = "", to = ""] = args.map((arg) => resolve(expandHome(arg, env.home)));
  const workspace = new Workspace(env);
  if (!flags.dryRun) await workspace.recover();
  if (lstatOf(to) && !isDirectory(to)) throw new UserError("bad-request", `${to} is not a directory.`);
  refuseOwnFolder(workspace.model, to);
  const planFor = flags.share ? planShare : flags.unshare ? planUnshare : planMove;
  const { plan, afterApply } = await withProgress("Working out the change", () => planFor(workspace, from, to));
  const change = await applyFromCommand(workspace, plan, flags);
  if (change) await afterApply?.(change);
  if (flags.json) printJson(planJson(plan, change));
}
