import { withGitWarning } from "@/lib/actions/archive";
import { planInTurns } from "@/lib/actions/plan-in-turns";
import type { Proposal } from "@/lib/actions/proposal";
import { openedCount } from "@/lib/actions/transcripts/usage";
import { type Finding, repairOf } from "@/lib/audit/finding";
import { groupRepairs, repairGroupOf } from "@/lib/audit/repair-groups";
import { inScope, type Scope } from "@/lib/audit/scope";
import { knownFile } from "@/lib/audit/shared/known-file";
import { type FitOptions, fitIndexInSteps } from "@/lib/changes/fit/fit-index";
import type { OnProgress } from "@/lib/disk/apply/apply";
import { costsOfPurging, purgeSecret } from "@/lib/disk/history/purge";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findNote, getFolder } from "@/lib/memory/lookup";
import { allFindings, surroundingsOf } from "./findings";
import { planFixAll } from "./fix-all";

export async function proposeFix(workspace: Workspace, finding: Finding, label: string): Promise<Proposal> {
  const { model } = workspace;
  const fix = finding.fixes.find((candidate) => candidate.label === label);
  if (!fix) throw new UserError("conflict", "That fix no longer applies. Nothing was changed.");
  const plan = await planInTurns(workspace, (builder) => {
    // A fix may go by line numbers, which hold only for the text that was checked.
    for (const file of [finding.file, fix.changes, finding.other?.file]) {
      const source = file && knownFile(model, file);
      if (source) builder.expect(source.file, source.version);
    }
    return (fix.applyInSteps ?? fix.apply)(builder);
  });
  const { purges } = fix;
  if (!purges) return { plan: withGitWarning(model, plan), confirm: finding.other ? true : undefined };
  const notices = [...plan.notices, ...(await costsOfPurging(workspace.history, purges))];
  return { plan: { ...plan, notices }, afterApply: async () => void (await purgeSecret(workspace, purges)) };
}

interface FixAllChoice {
  scope: Scope;
  /** Only this rule's findings. */
  rule?: string;
  /** The keys of the groups that the user has unticked. */
  skip: string[];
}

/** Repairs only in the groups that are shown and ticked, so it does what was counted. The result is all of the groups. */
export async function proposeFixAll(
  workspace: Workspace,
  { scope, rule, skip }: FixAllChoice,
  onProgress?: OnProgress,
) {
  await workspace.rescanInSlices();
  const { open, dismissed } = await allFindings(workspace);
  const shown = open.filter(inScope(scope)).filter((finding) => !rule || finding.rule === rule);
  const groups = groupRepairs(workspace.model, shown);
  const ticked = new Set(groups.map(({ key }) => key));
  for (const key of skip) ticked.delete(key);
  // A fitted index has room for entries, but those were not counted.
  const placeOf = (finding: Finding) => `${finding.folderId} ${finding.rule}`;
  const chosen = shown.filter((finding) => repairOf(finding) && ticked.has(repairGroupOf(finding)));
  const places = new Set(chosen.map(placeOf));
  const only = (finding: Finding) => inScope(scope)(finding) && places.has(placeOf(finding));
  const options = { surroundings: surroundingsOf(workspace), skipTracked: false, only, onProgress };
  return { ...(await planFixAll(workspace, [...chosen, ...dismissed], options)), result: groups, confirm: true };
}

/** The result lists what leaves the index, so that the user can hold some of it back. */
export async function proposeFit(workspace: Workspace, folderId: string, hold: number[]) {
  const folder = getFolder(workspace.model, folderId);
  const moves: Parameters<NonNullable<FitOptions["onMove"]>>[0][] = [];
  const opened = (path: string) => {
    const note = findNote(folder, path);
    return note ? openedCount(workspace, note) : null;
  };
  const plan = await planInTurns(workspace, (builder) =>
    fitIndexInSteps(builder, folder, { hold, opened, onMove: (move) => moves.push(move) }),
  );
  return { plan, result: moves, confirm: true };
}
