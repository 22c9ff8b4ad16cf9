import type { ClashChoice, MergedFile } from "@/lib/changes/merge/merge";
import type { Write } from "@/lib/changes/plan";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { sameBytes } from "@/lib/memory/text/text";

/**
 * Brings back one instruction file. A different one that is here stays, unless the user chose otherwise, and the
 * backup's goes beside it under a name that Claude does not load. Returns the suffix of that name.
 */
export function restoreInstruction(
  plan: PlanBuilder,
  file: string,
  write: Write,
  choice: ClashChoice = "both",
): { suffix: string; outcome: MergedFile["outcome"] } {
  for (let attempt = 0; ; attempt++) {
    const suffix = attempt > 1 ? `.from-backup-${attempt}` : attempt ? ".from-backup" : "";
    const here = plan.content(file + suffix);
    if (here && sameBytes(here.bytes, write.bytes)) return { suffix, outcome: "identical" };
    if (here && choice === "existing") return { suffix, outcome: choice };
    if (here && choice === "both") continue;
    plan.put(file + suffix, write);
    return { suffix, outcome: here ? "incoming" : suffix ? "both" : "added" };
  }
}
