import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolderInSteps } from "@/lib/changes/planned-folder";
import { UserError } from "@/lib/memory/errors";
import { LIMITS } from "@/lib/memory/limits";
import { filesOf, getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { type Steps, withPauses } from "@/lib/memory/util/steps";
import { auditFolder, auditForRepairs } from "./audit";
import { type Finding, repairOf } from "./finding";
import type { Surroundings } from "./rule";
import { RULES } from "./rules";

export interface RepairOptions {
  surroundings: Surroundings;
  /** Asked of each finding that has a repair, with the file that the repair changes. */
  allows(finding: Finding, changes: string): boolean;
  /** Awaited between pieces of the work, so that a server can answer meanwhile. */
  pause(): unknown;
  onProgress?(done: number, total: number): void;
}

const filesByName = memoize((folder: Folder) => new Map(filesOf(folder).map((file) => [file.file, file])));

/**
 * Plans every repair in the folders that `findings` are in. One repair can reveal or settle another (a renamed index
 * has links of its own; a repointed link gives a note its entry), so a folder is checked again after each rule, as the
 * plan would leave it, until nothing is left. That is why a second run changes nothing.
 */
export async function repairAll(plan: PlanBuilder, findings: Finding[], options: RepairOptions): Promise<string> {
  const tried = new Set<string>();
  const names = new Map<string, string>();
  const bytesRead = new Map<string, number>();
  const unfinished = new Set<string>();
  const settled = new Set<string>();

  function* attempt(finding: Finding, folder?: Folder): Steps<boolean> {
    const repair = repairOf(finding);
    if (!repair || tried.has(finding.id)) return false;
    tried.add(finding.id);
    yield;
    const changes = repair.changes ?? finding.file;
    if (!options.allows(finding, changes)) return false;
    // A file with two names is repaired under the first.
    const source = folder && filesByName(folder).get(changes);
    const real = source?.realFile ?? changes;
    if ((names.get(real) ?? changes) !== changes) return false;
    names.set(real, changes);
    const spent = bytesRead.get(real) ?? 0;
    if (spent > LIMITS.repairBytes) {
      unfinished.add(changes);
      return false;
    }
    bytesRead.set(real, spent + (source?.size ?? 0));
    try {
      yield* plan.attemptInSteps(repair.applyInSteps ?? repair.apply);
      settled.add(finding.id);
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      plan.notice(`Skipped: ${error.message}`);
      return false;
    }
  }

  /** Makes the repairs of the first rule that has any. False if none has. */
  function* repairNextRule(left: Finding[], folder: Folder): Steps<boolean> {
    const byRule = groupBy(left, ({ rule }) => rule);
    let changed = false;
    for (const { id } of RULES) {
      for (const finding of byRule.get(id) ?? []) if (yield* attempt(finding, folder)) changed = true;
      if (changed) break;
    }
    return changed;
  }

  /** One repair can settle others, as a repointed link gives a note its entry. */
  function countGone(promised: Finding[], left: Finding[]): void {
    const remaining = new Set(left.map(({ id }) => id));
    for (const finding of promised) {
      const isGone = !remaining.has(finding.id) && !settled.has(finding.id);
      if (isGone && options.allows(finding, repairOf(finding)?.changes ?? finding.file)) settled.add(finding.id);
    }
  }

  const repairable = findings.filter(repairOf);
  const byFolder = [
    ...groupBy(
      repairable.filter(({ folderId }) => folderId),
      ({ folderId }) => folderId ?? "",
    ),
  ];
  for (const [done, [id, promised]] of byFolder.entries()) {
    options.onProgress?.(done, byFolder.length);
    const original = getFolder(plan.model, id);
    for (let folder: Folder | null = original; folder; ) {
      await options.pause();
      const check: typeof auditForRepairs = folder === original ? auditFolder : auditForRepairs;
      const left = await check(plan.model, folder, options.surroundings, options.pause);
      const changed: boolean = await withPauses(repairNextRule(left, folder), options.pause);
      if (!changed) countGone(promised, left);
      folder = changed ? await withPauses(plannedFolderInSteps(plan, original), options.pause) : null;
    }
  }
  for (const finding of repairable) if (!finding.folderId) await withPauses(attempt(finding), options.pause);
  for (const file of unfinished) plan.notice(`${file} needs more repairs than one run makes. Fix again for the rest.`);
  // The count is of the findings that the user was shown, not of those that came up on the way.
  return `Fix ${plural(findings.filter(({ id }) => settled.has(id)).length, "finding")}`;
}
