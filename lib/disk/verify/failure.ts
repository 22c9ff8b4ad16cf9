import * as z from "zod";
import { oneLine } from "@/lib/memory/text/words";

const MESSAGES = {
  "not-installed": "Claude Code was not found. Install it, or put `claude` on the PATH, outside the repository.",
  "not-logged-in": "Claude Code is not logged in, or its login was refused. Run `claude auth login`, then ask again.",
  "too-old": "This Claude Code is too old for a read-only run. Run `claude update`, then ask again.",
  "rate-limited": "Claude is rate-limited, or your plan's limit is reached. Ask again later.",
  overloaded: "Claude is overloaded. Ask again later.",
  "over-budget": "The spending cap was reached. Ask again to go on, or raise the cap.",
  "out-of-turns": "Claude ran out of turns before it answered. Ask about one note at a time.",
  "no-verdicts": "Claude answered in words, and not with verdicts that could be checked.",
  killed: "Claude Code was stopped before it answered.",
  stalled: "Claude Code fell silent, so it was stopped.",
  cancelled: "Cancelled.",
  failed: "Claude Code failed.",
};

export interface Failure {
  code: keyof typeof MESSAGES;
  message: string;
}

/** `detail` is what the client itself said. */
export const failure = (code: Failure["code"], detail = ""): Failure => ({
  code,
  message: detail.trim() ? `${MESSAGES[code]} It said: ${oneLine(detail)}` : MESSAGES[code],
});

const ifItIs = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);

/** The client's last line of output. Another version may give a field another shape, which then counts as absent. */
export const RESULT_EVENT = z.object({
  subtype: ifItIs(z.string()),
  is_error: ifItIs(z.boolean()),
  result: ifItIs(z.string()),
  errors: ifItIs(z.array(z.string())),
  api_error: ifItIs(z.string()),
  api_error_status: ifItIs(z.number()),
  terminal_reason: ifItIs(z.string()),
  total_cost_usd: ifItIs(z.number().nonnegative()),
  structured_output: z.unknown().optional(),
});
export type ResultEvent = z.output<typeof RESULT_EVENT>;

/** Null for a run that gave its answer. The client calls a refused login and a rate limit "success". */
export function failureIn(result: ResultEvent): Failure | null {
  const { subtype, api_error_status: status } = result;
  if (!result.is_error) return result.structured_output ? null : failure("no-verdicts");
  if (result.api_error === "no_credential" || status === 401) return failure("not-logged-in");
  if (status === 429) return failure("rate-limited");
  if (status === 529) return failure("overloaded");
  if (subtype === "error_max_budget_usd") return failure("over-budget");
  if (subtype === "error_max_turns") return failure("out-of-turns");
  if (subtype === "error_max_structured_output_retries") return failure("no-verdicts");
  if (result.terminal_reason?.startsWith("aborted")) return failure("killed");
  return failure("failed", result.result ?? result.errors?.join(" "));
}

/** For a run that ended with no result. Windows gives a process that was ended no signal, and it has nothing to say. */
export function failureOfExit(code: number | null, complaint: string): Failure {
  if (/unknown option|option .* is invalid/i.test(complaint)) return failure("too-old");
  return code === null || code > 128 || !complaint.trim() ? failure("killed") : failure("failed", complaint);
}
