import { resolve } from "node:path";
import { surroundingsOf } from "@/lib/actions/audit/findings";
import { planFixAll } from "@/lib/actions/audit/fix-all";
import { auditSince } from "@/lib/actions/audit/since";
import { idleRulesIn, TurnedOff } from "@/lib/actions/audit/turned-off";
import { findingsJson } from "@/lib/actions/public-json";
import { audit } from "@/lib/audit/audit";
import { type Finding, fixableAmong } from "@/lib/audit/finding";
import { listSome } from "@/lib/audit/shared/wording";
import { applyFromCommand, planJson } from "@/lib/cli/apply-plan";
import { readTranscripts } from "@/lib/cli/catch-up";
import { concerning, hasOnlyRepository, holding, openFor, repositoryHere } from "@/lib/cli/check-scope";
import { gatherEvidence } from "@/lib/cli/gather-evidence";
import type { Invocation } from "@/lib/cli/invocation";
import { printFindings, summaryOf } from "@/lib/cli/print/findings";
import { printAnnotations } from "@/lib/cli/print/github";
import { print, printJson, tell, withProgress } from "@/lib/cli/print/terminal";
import { expandHome } from "@/lib/disk/environment";
import { realPath } from "@/lib/disk/files/look";
import { dateByCommits } from "@/lib/disk/git/dates";
import { branchSince } from "@/lib/disk/git/since/branch";
import { checkoutRoot } from "@/lib/disk/repository";
import { readDismissals } from "@/lib/disk/state/dismissals";
import { UserError } from "@/lib/memory/errors";
import { entriesOf } from "@/lib/memory/index/entries";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";

/** Reading transcripts takes time, and they matter only for notes past a cut and entries that lead to no note. */
function needsTranscripts(folder: Folder): boolean {
  const { index, notes } = folder;
  if (!index) return false;
  if (index.load.cutAt && notes.length) return true;
  return entriesOf(index).some(({ pointer }) => pointer && !linkedPath(folder, INDEX_NAME, pointer.link));
}

async function branchOf(dir: string, ref: string) {
  const checkout = checkoutRoot(realPath(dir));
  if (!checkout) throw new UserError("bad-request", `--since needs a git repository, and ${dir} is not in one.`);
  return branchSince(checkout, ref);
}

function tellOfConfigs({ configs }: TurnedOff): void {
  for (const config of configs.values()) {
    if (config?.problem) tell(`${config.file} is not used, so it hides nothing. ${config.problem}`, "red");
    else if (config) for (const idle of idleRulesIn(config)) tell(`${config.file}: ${idle}`, "yellow");
  }
}

function noMemoryIn({ folders, configDirs, home }: Model, dir: string | null, isWanted?: (folder: Folder) => boolean) {
  const holdsSome = ({ index, notes, problems }: Folder) => index || notes.length || problems.length;
  if (folders.some((folder) => isWanted?.(folder) !== false && holdsSome(folder))) return null;
  const places = dir === null ? configDirs.map(({ path }) => path) : [dir];
  const where = listSome(places.map((place) => withTilde(place, home)));
  const ofRepository = dir === null ? " To check a repository's own, name the repository: check DIR." : "";
  return `No memory was found in ${where}.${ofRepository} If it is kept in a folder of your own, name that with --folder.`;
}

export async function run({ env, flags, args: [given] }: Invocation): Promise<void> {
  if (flags.dryRun && !flags.fix) throw new UserError("bad-request", "--dry-run goes with --fix.");
  if (flags.json && flags.format === "github") throw new UserError("bad-request", "Give --json or --format github.");
  const isBare = given === undefined;
  const fallsBack = isBare && !flags.claudeDir?.length && hasOnlyRepository(env);
  const isHere = fallsBack || (isBare && flags.since !== undefined);
  const named = isBare ? null : resolve(expandHome(given, env.home));
  const dir = isHere ? repositoryHere() : named;
  const checkout = dir && checkoutRoot(realPath(dir));
  const isOneCheckout = checkout && (fallsBack || flags.since !== undefined);
  const workspace = openFor(isOneCheckout ? { ...env, checkout } : env, dir, isHere ? [process.cwd()] : []);
  const branch = dir !== null && flags.since !== undefined ? await branchOf(dir, flags.since) : null;
  if (flags.fix && !flags.dryRun) await workspace.recover();
  if (fallsBack) tell(`There is no ${env.configDirs[0]}, so this checks ${dir}.`);
  else for (const { problem } of workspace.model.configDirs) if (problem) tell(problem, "yellow");

  if (workspace.model.folders.some(needsTranscripts)) await readTranscripts(workspace);
  await dateByCommits(workspace);
  const surroundings = surroundingsOf(workspace);
  const isWanted = dir === null ? undefined : holding(workspace.model, dir);
  const turnedOff = new TurnedOff();
  const ownConfig = checkout ? turnedOff.configOf(checkout) : null;
  const check = async () => {
    await gatherEvidence(workspace, isWanted);
    const { model } = workspace;
    const all = branch
      ? await auditSince(workspace, branch, model.folders.filter(isWanted ?? Boolean), surroundings)
      : await audit(model, surroundings);
    const wanted = dir === null ? all : all.filter(concerning(model, dir));
    const findings = await turnedOff.leaveOut(model, wanted);
    return { findings, hidden: wanted.length - findings.length };
  };
  let checked = await withProgress("Checking", check);
  let fixed: ReturnType<typeof planJson> | undefined;
  if (flags.fix) {
    const ids = new Set(checked.findings.map(({ id }) => id));
    const only = branch ? ({ id }: Finding) => ids.has(id) : undefined;
    const { plan, afterApply } = await withProgress("Working out the fixes", (onProgress) =>
      planFixAll(workspace, checked.findings, { surroundings, skipTracked: isBare, only, onProgress }),
    );
    const change = await applyFromCommand(workspace, plan, flags);
    fixed = planJson(plan, change);
    if (change) {
      afterApply();
      checked = await withProgress("Checking", check);
    }
  }

  const { model } = workspace;
  const { findings, hidden } = checked;
  const isDismissed = readDismissals(workspace.state, model);
  const open = findings.filter((finding) => !isDismissed(finding));
  const noMemory = noMemoryIn(model, dir, isWanted);
  tellOfConfigs(turnedOff);
  if (flags.json) {
    printJson({ ...findingsJson(open), hidden: hidden || undefined, fixed });
    if (noMemory) tell(noMemory);
  } else {
    if (flags.format === "github") printAnnotations(open);
    else printFindings(model, open);
    if (noMemory) print(noMemory);
    const tally = { dismissed: findings.length - open.length, hidden, since: flags.since };
    if (!noMemory || findings.length || hidden) print(summaryOf(open, tally));
    const { size } = fixableAmong(open);
    const fixCommand = `check ${dir === null ? "" : "DIR "}${branch ? `--since ${flags.since} ` : ""}--fix`;
    if (size && !flags.fix) tell(`${size} can be fixed with nothing lost: memory-dashboard ${fixCommand}`);
  }
  if (ownConfig?.problem) process.exitCode = 2;
  else if (open.some(({ severity }) => severity === "error" || severity === flags.failOn)) process.exitCode = 1;
}
