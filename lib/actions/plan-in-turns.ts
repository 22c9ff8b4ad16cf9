import type { Plan } from "@/lib/changes/plan";
import { type Intent, PlanBuilder } from "@/lib/changes/plan-builder";
import { checkTargetsInSteps } from "@/lib/disk/apply/targets";
import { readContent } from "@/lib/disk/files/read-file";
import { inTurns } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";

/**
 * As `workspace.plan`, for a plan that may be large: requests are answered meanwhile. If one of them changes a file
 * that the plan has read, applying it ends in a conflict.
 */
export async function planInTurns({ model }: Workspace, intent: Intent): Promise<Plan> {
  function* build(withChildren: boolean) {
    const builder = new PlanBuilder(model, readContent, Date.now(), withChildren);
    const plan = builder.build(yield* builder.run(intent));
    yield* checkTargetsInSteps(model, plan);
    return { plan, lines: builder.linesUnder };
  }
  const { plan, lines } = await inTurns(build(false));
  return lines ? { ...plan, withChildren: { lines, plan: (await inTurns(build(true))).plan } } : plan;
}
