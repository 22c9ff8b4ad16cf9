import { oneLine, shorten } from "@/lib/memory/text/words";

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
  message: detail.trim() ? `${MESSAGES[code]} It said: ${shorten(oneLine(detail), 300)}` : MESSAGES[code],
});

/** The client's last line of output. */
export interface ResultEvent {
  subtype?: string;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  api_error?: string;
  api_error_status?: number;
  terminal_reason?: string;
  total_cost_usd?: number;
  structured_output?: unknown;
}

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
  return failure("failed", String(result.result ?? result.errors ?? ""));
}

/** For a run that ended with no result. Windows gives a process that was ended no signal, and it has nothing to say. */
export function failureOfExit(code: number | null, complaint: string): Failure {
  if (/unknown option|option .* is invalid/i.test(complaint)) return failure("too-old");
  return code === null || code > 128 || !complaint.trim() ? failure("killed") : failure("failed", complaint);
}
