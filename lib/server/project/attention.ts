import { allFindings } from "@/lib/actions/audit/findings";
import { currentAgenda, idsConcerned } from "@/lib/actions/review/agenda";
import { minutesFor } from "@/lib/audit/review/agenda/agenda";
import type { Decision } from "@/lib/audit/review/agenda/decision";
import type { Workspace } from "@/lib/disk/workspace";
import { append } from "@/lib/memory/util/group-by";

const DECISIONS_NAMED = 3;

/** What waits in each folder and project. The agenda is made for the whole home, so one answer serves every project. */
export async function waitingDecisions(workspace: Workspace) {
  const byPlace = new Map<string, Decision[]>();
  for (const decision of await currentAgenda(workspace)) {
    for (const id of idsConcerned(decision)) append(byPlace, id, decision);
  }
  const summaryOf = (decisions: Decision[]) => ({
    count: decisions.length,
    minutes: minutesFor(decisions),
    first: decisions.slice(0, DECISIONS_NAMED).map(({ id, title }) => ({ id, title })),
  });
  return Object.fromEntries([...byPlace].map(([id, decisions]) => [id, summaryOf(decisions)]));
}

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
