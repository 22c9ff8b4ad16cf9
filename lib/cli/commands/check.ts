import { resolve } from "node:path";
import { surroundingsOf } from "@/lib/actions/audit/findings";
import { planFixAll } from "@/lib/actions/audit/fix-all";
import { findingsJson } from "@/lib/actions/public-json";
import { audit } from "@/lib/audit/audit";
import type { Finding } from "@/lib/audit/finding";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import { readTranscripts } from "@/lib/cli/catch-up";
import { concerning, holding, openFor } from "@/lib/cli/check-scope";
import { gatherEvidence } from "@/lib/cli/gather-evidence";
import type { Invocation } from "@/lib/cli/invocation";
import { printFindings } from "@/lib/cli/print/findings";
import { printJson, tell, withProgress } from "@/lib/cli/print/terminal";
import { expandHome } from "@/lib/disk/environment";
import { dateByCommits } from "@/lib/disk/git/dates";
import { readDismissals } from "@/lib/disk/state/dismissals";
import { UserError } from "@/lib/memory/errors";
import { entriesOf } from "@/lib/memory/index/entries";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";

/** Reading transcripts takes time, and they matter only for notes past a cut and entries that lead to no note. */
function needsTranscripts(folder: Folder): boolean {
  const { index, notes } = folder;
  if (!index) return false;
  if (index.load.cutAt && notes.length) return true;
  return entriesOf(index).some(({ pointer }) => pointer && !linkedPath(folder, INDEX_NAME, pointer.link));
}

export async function run({ env, flags, args: [given] }: Invocation): Promise<void> {
  if (flags.dryRun && !flags.fix) throw new UserError("bad-request", "--dry-run goes with --fix.");
  const dir = given === undefined ? null : resolve(expandHome(given, env.home));
  const workspace = openFor(env, dir);
  if (flags.fix && !flags.dryRun) await workspace.recover();
  for (const { problem } of workspace.model.configDirs) if (problem) tell(problem, "yellow");

  if (workspace.model.folders.some(needsTranscripts)) await readTranscripts(workspace);
  await dateByCommits(workspace);
  const surroundings = surroundingsOf(workspace);
  const check = async (): Promise<Finding[]> => {
    await gatherEvidence(workspace, dir === null ? undefined : holding(workspace.model, dir));
    const findings = await audit(workspace.model, surroundings);
    return dir === null ? findings : findings.filter(concerning(workspace.model, dir));
  };
  let findings = await withProgress("Checking", check);
  let fixed: ReturnType<typeof planJson> | undefined;
  if (flags.fix) {
    const { plan, afterApply } = await withProgress("Working out the fixes", (onProgress) =>
      planFixAll(workspace, findings, { surroundings, skipTracked: dir === null, onProgress }),
    );
    const change = await applyFromCommand(workspace, plan, flags);
    fixed = planJson(plan, change);
    if (change) {
      afterApply();
      findings = await withProgress("Checking", check);
    }
  }

  const isDismissed = readDismissals(workspace.state, workspace.model);
  const open = findings.filter((finding) => !isDismissed(finding));
  const fixCommand = dir === null ? "check --fix" : "check DIR --fix";
  if (flags.json) printJson({ ...findingsJson(open), fixed });
  else printFindings(workspace.model, open, findings.length - open.length, flags.fix ? null : fixCommand);
  if (open.some(({ severity }) => severity === "error")) process.exitCode = 1;
}
