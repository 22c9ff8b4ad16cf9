import { basename } from "node:path";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import { allFiles } from "@/lib/memory/lookup";

/** Takes a secret out of every note, index and instruction file that holds it: one copy left would undo the point. */
export function redact(plan: PlanBuilder, from: string, { value, trace }: { value: string; trace: string }): string {
  if (!plan.text(from)?.includes(trace)) {
    throw new UserError("conflict", `${from} no longer holds that secret. Nothing was changed.`);
  }
  const replacement = trace.replace(value, "REDACTED");
  const holders = new Map(
    allFiles(plan.model)
      .filter(({ file, text }) => text.includes(trace) && plan.text(file)?.includes(trace))
      .map(({ realFile, file }) => [realFile, file]),
  );
  for (const file of holders.values()) plan.edit(file, (text) => text.replaceAll(trace, replacement));
  plan.notice("The value is also removed from this dashboard's history, so undo cannot bring it back.");
  plan.notice("Claude Code's transcripts, git history and backups may still hold it. Rotate it.");
  return `Redact a secret in ${holders.size > 1 ? `${holders.size} files` : basename(from)}`;
}
