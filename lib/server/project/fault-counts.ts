import { allFindings } from "@/lib/actions/audit/findings";
import type { Workspace } from "@/lib/disk/workspace";

/** Open errors and warnings by folder, or by project for those of its settings and instruction files. */
export async function faultCounts(workspace: Workspace) {
  const counts: Record<string, { error: number; warning: number }> = {};
  for (const { severity, folderId, projectIds } of (await allFindings(workspace)).open) {
    if (severity === "info") continue;
    for (const id of folderId ? [folderId] : projectIds) {
      counts[id] ??= { error: 0, warning: 0 };
      counts[id][severity]++;
    }
  }
  return counts;
}
