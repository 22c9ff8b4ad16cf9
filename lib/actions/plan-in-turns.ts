import type { Plan } from "@/lib/changes/plan";
import { type Intent, PlanBuilder } from "@/lib/changes/plan-builder";
import { checkTargetsInSteps } from "@/lib/disk/apply/targets";
import { readContent } from "@/lib/disk/files/read-file";
import { inTurns } from "@/lib/disk/in-slices";
import type { Workspace } from "@/lib/disk/workspace";
import type { Steps } from "@/lib/memory/util/steps";

/** As `workspace.plan`, for a plan that may be large. If a file changes after a step has read it, applying is refused. */
export function* planInSteps({ model }: Workspace, intent: Intent): Steps<Plan> {
  function* build(withChildren: boolean) {
    const builder = new PlanBuilder(model, readContent, Date.now(), withChildren);
    const summary = yield* builder.run(intent);
    yield;
    const plan = builder.build(summary);
    yield* checkTargetsInSteps(model, plan);
    return { plan, lines: builder.linesUnder };
  }
  const { plan, lines } = yield* build(false);
  return lines ? { ...plan, withChildren: { lines, plan: (yield* build(true)).plan } } : plan;
}

export const planInTurns = (workspace: Workspace, intent: Intent) => inTurns(planInSteps(workspace, intent));
