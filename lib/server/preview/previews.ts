import { randomUUID } from "node:crypto";
import type { Proposal } from "@/lib/actions/proposal";
import type { Plan } from "@/lib/changes/plan";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import type { Events } from "@/lib/server/events";
import { isSmall, type Preview, previewOf } from "./preview";

const MOST_KEPT = 20;

export interface Applied<Result = unknown> {
  status: "applied";
  summary: string;
  /** Null when there was nothing to change. */
  changeId: string | null;
  result: Result;
}

export interface Previewed<Result = unknown> {
  status: "preview";
  planId: string;
  preview: Preview;
  result: Result;
  /** The same change, but removing the lines under its entries too. */
  withChildren?: { lines: number; planId: string; preview: Preview };
}

/** Holds previewed plans, so that what is applied is exactly what was shown. */
export class Previews {
  private readonly waiting = new Map<string, Proposal<unknown>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly events: Events,
  ) {}

  /** `confirm` overrides the proposal's own choice between a preview and applying at once. */
  async submit(proposal: Proposal<unknown>, confirm = proposal.confirm): Promise<Applied | Previewed> {
    const { plan, result } = proposal;
    const { model } = this.workspace;
    const isWorthALook = plan.withChildren !== undefined || (plan.steps.length > 0 && !isSmall(model, plan));
    if (!(confirm ?? isWorthALook)) return this.run(proposal);
    const keep = async (own: Plan) => {
      const preview = await previewOf(model, own);
      const planId = randomUUID();
      this.waiting.set(planId, { ...proposal, plan: own });
      for (const id of [...this.waiting.keys()].slice(0, -MOST_KEPT)) this.waiting.delete(id);
      return { planId, preview };
    };
    const withChildren = plan.withChildren && {
      lines: plan.withChildren.lines,
      ...(await keep(plan.withChildren.plan)),
    };
    return { status: "preview", ...(await keep(plan)), result, withChildren };
  }

  apply(planId: string): Promise<Applied> {
    const proposal = this.waiting.get(planId);
    if (!proposal)
      throw new UserError("conflict", "This preview has expired. Nothing was changed; start the action again.");
    this.waiting.delete(planId);
    return this.run(proposal);
  }

  private async run({ plan, result, afterApply }: Proposal<unknown>): Promise<Applied> {
    try {
      const change = await this.workspace.apply(plan, (done, total) => this.events.progress(plan.summary, done, total));
      await afterApply?.(change);
      return { status: "applied", summary: plan.summary, changeId: change?.id ?? null, result };
    } finally {
      this.events.progress(plan.summary, 1, 1);
      this.events.changed();
    }
  }
}
