import { basename } from "node:path";
import { allFiles } from "@/lib/memory/lookup";
import type { PlanBuilder } from "./plan-builder";

/** What to search for. A short password may be an ordinary word elsewhere, so it counts only inside a URL. */
export const traceOf = (value: string) => (value.length < 12 ? `:${value}@` : value);

/** Takes a secret out of every note, index and instruction file that holds it: one copy left would undo the point. */
export function redact(plan: PlanBuilder, from: string, value: string): string {
  const all = allFiles(plan.model);
  const target = traceOf(value);
  const replacement = target.replace(value, "REDACTED");
  const holders = new Map(all.filter(({ text }) => text.includes(target)).map((file) => [file.realFile, file.file]));
  for (const file of holders.values()) plan.edit(file, (text) => text.replaceAll(target, replacement));
  plan.notice("The value is also removed from this dashboard's history, so undo cannot bring it back.");
  plan.notice("Claude Code's transcripts, git history and backups may still hold it. Rotate it.");
  return `Redact a secret in ${holders.size > 1 ? `${holders.size} files` : basename(from)}`;
}
