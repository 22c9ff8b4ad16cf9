import type { Change, Plan } from "@/lib/changes/plan";

/** What an action gives to the server or to a command: a plan, and what goes with it. */
export interface Proposal<Result = undefined> {
  plan: Plan;
  /** Given to the page with the preview and again once applied. */
  result?: Result;
  /** Whether to show the diff first. Left out, that depends on how much the plan changes. */
  confirm?: boolean;
  afterApply?(change: Change | null): void | Promise<void>;
}
