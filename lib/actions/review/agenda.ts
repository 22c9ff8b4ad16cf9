import { currentFindings, surroundingsOf } from "@/lib/actions/audit/findings";
import { agendaOf } from "@/lib/audit/review/agenda/agenda";
import type { Decision } from "@/lib/audit/review/agenda/decision";
import { projectsBelow } from "@/lib/audit/review/agenda/misfiled";
import { taughtMoreThanOnce } from "@/lib/audit/review/taught";
import { statOf } from "@/lib/disk/files/look";
import { inTurns, slicePause } from "@/lib/disk/in-slices";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { readReviewSettings } from "@/lib/disk/state/review-progress";
import { workedOnBy } from "@/lib/disk/transcripts/worked-on";
import { readVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Note } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";

export const taughtGroupsIn = memoize((model: Model) => inTurns(taughtMoreThanOnce(model)));

/** Each conversation adds a transcript to its project's directory, which dates that. */
function lastActiveIn(model: Model, { projectId, alsoUsedBy }: Folder): number {
  const dirs = [projectId, ...alsoUsedBy].flatMap((id) => findProject(model, id)?.slugDirs ?? []);
  return dirs.reduce((latest, dir) => Math.max(latest, statOf(dir)?.mtimeMs ?? 0), 0);
}

/** The decisions that wait, the most important first. */
export async function currentAgenda(workspace: Workspace): Promise<Decision[]> {
  const findings = await currentFindings(workspace);
  const { model, state } = workspace;
  const surroundings = surroundingsOf(workspace);
  const taught = await taughtGroupsIn(model);
  const workedOn = new Map<Note, string[]>();
  for (const folder of model.folders.filter((own) => projectsBelow(model, own, surroundings.exists).length)) {
    for (const note of folder.notes) workedOn.set(note, await workedOnBy(workspace, note));
  }
  return agendaOf(
    { model, surroundings, marks: readReviewMarks(state), dueDays: readReviewSettings(state).dueDays },
    {
      findings,
      taught,
      verdicts: readVerdicts(state),
      workedOn: (note) => workedOn.get(note) ?? [],
      lastActive: (folder) => lastActiveIn(model, folder),
    },
    slicePause(),
  );
}

/** The ids of the folders and projects that a decision touches. */
export function idsConcerned({ members }: Decision): Set<string> {
  const idsOf = (folder?: Folder) => (folder ? [folder.id, folder.projectId, ...folder.alsoUsedBy] : []);
  const ids = members.flatMap(({ folder, belongsIn, findings }) => [
    ...idsOf(folder),
    ...idsOf(belongsIn),
    ...findings.flatMap(({ projectIds }) => projectIds),
  ]);
  return new Set(ids.flatMap((id) => id ?? []));
}

export const concerns = (decision: Decision, ids: Set<string | null>) =>
  [...idsConcerned(decision)].some((id) => ids.has(id));
