import type { z } from "zod";
import { planInTurns } from "@/lib/actions/plan-in-turns";
import type { Proposal } from "@/lib/actions/proposal";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import type { Steps } from "@/lib/memory/util/steps";
import type { Dashboard } from "./dashboard";

// What a feature offers to our own pages: calls and intents. The routes for scripts are under app/api.

export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 5).map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
  throw new UserError("bad-request", issues.join("; "));
}

/** `POST /api/ui/call/NAME`. It never touches a user's file: that takes an intent. */
export interface Call<Input, Output> {
  /** Refused under `--read-only`. Pages are told to fetch again afterwards. */
  writes: boolean;
  run(input: Input, dashboard: Dashboard): Output | Promise<Output>;
}

export const call = <Schema extends z.ZodType, Output>(
  schema: Schema,
  run: (input: z.output<Schema>, dashboard: Dashboard) => Output | Promise<Output>,
  { writes = false } = {},
): Call<z.input<Schema>, Output> => ({ writes, run: (input, dashboard) => run(parse(schema, input), dashboard) });

/** Something the user wants done. The page names it; the server makes the plan. */
export type Intent<Input, Result> = (
  input: Input,
  dashboard: Dashboard,
) => Proposal<Result> | Promise<Proposal<Result>>;

export const intent =
  <Schema extends z.ZodType, Result = undefined>(
    schema: Schema,
    propose: Intent<z.output<Schema>, Result>,
  ): Intent<z.input<Schema>, Result> =>
  (input, dashboard) =>
    propose(parse(schema, input), dashboard);

/** The usual intent: one function from lib/changes, which returns the plan's summary. */
export const planned = <Schema extends z.ZodType>(
  schema: Schema,
  build: (plan: PlanBuilder, input: z.output<Schema>, dashboard: Dashboard) => string | Steps<string>,
  options: { confirm?: boolean } = {},
) =>
  intent(schema, async (input, dashboard) => ({
    plan: await planInTurns(dashboard.workspace, (plan) => build(plan, input, dashboard)),
    ...options,
  }));
