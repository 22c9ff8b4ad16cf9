import type { Finding } from "@/lib/audit/finding";
import { repairAll } from "@/lib/audit/repair-all";
import type { Surroundings } from "@/lib/audit/rule";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import type { OnProgress } from "@/lib/disk/apply/apply";
import { checkTargetsInSteps } from "@/lib/disk/apply/targets";
import { readContent } from "@/lib/disk/files/read-file";
import { inTurns, slicePause } from "@/lib/disk/in-slices";
import { isTracked } from "@/lib/disk/repository";
import { dismiss, readDismissals } from "@/lib/disk/state/dismissals";
import type { Workspace } from "@/lib/disk/workspace";
import { plural } from "@/lib/memory/text/words";
import { TurnedOff } from "./turned-off";

interface FixAllOptions {
  surroundings: Surroundings;
  skipTracked: boolean;
  /** Narrows the plan to some of the findings in each folder. */
  only?(finding: Finding): boolean;
  onProgress?: OnProgress;
}

/** One plan with every repair among `findings` that is not dismissed, and what to do once it is applied. */
export async function planFixAll(workspace: Workspace, findings: Finding[], options: FixAllOptions) {
  const { model, state } = workspace;
  const isDismissed = readDismissals(state, model);
  const tracked = new Map<string, boolean>();
  const turnedOff = new TurnedOff();
  const builder = new PlanBuilder(model, readContent, Date.now());

  const summary = await repairAll(builder, findings, {
    surroundings: options.surroundings,
    pause: slicePause(),
    onProgress: options.onProgress,
    allows(finding, changes) {
      if (isDismissed(finding) || turnedOff.has(model, finding) || options.only?.(finding) === false) return false;
      if (!tracked.has(changes)) tracked.set(changes, isTracked(changes));
      return !(options.skipTracked && tracked.get(changes));
    },
  });
  const trackedCount = [...tracked.values()].filter(Boolean).length;
  if (trackedCount) {
    const files = plural(trackedCount, "file");
    builder.notice(
      options.skipTracked
        ? `Left alone: ${files} that git tracks. To fix those too, name the project: check DIR --fix.`
        : `Git tracks ${files} here, so the change will show in your working tree.`,
    );
  }
  const plan = builder.build(summary);
  await inTurns(checkTargetsInSteps(model, plan));

  // Our own repair of a file is no reason to bring back what the user dismissed in it.
  const touched = new Set(plan.steps.map(({ file }) => file));
  const kept = findings.filter((finding) => touched.has(finding.file) && isDismissed(finding));
  return { plan, afterApply: () => dismiss(state, workspace.model, kept) };
}
