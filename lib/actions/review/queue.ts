import { randomUUID } from "node:crypto";
import { currentFindings } from "@/lib/actions/audit/findings";
import { openedCount } from "@/lib/actions/transcripts/usage";
import type { Finding } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import { scopeName, scopeOf } from "@/lib/audit/review/agenda/decision";
import { type DueDays, standingOf } from "@/lib/audit/review/due";
import { type Assessment, assess, inReviewOrder } from "@/lib/audit/review/suspicion";
import { sequenceOf } from "@/lib/changes/plan";
import { inSlices, inTurns } from "@/lib/disk/in-slices";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { beginReview, readReviewProgress, readReviewSettings } from "@/lib/disk/state/review-progress";
import type { Workspace } from "@/lib/disk/workspace";
import { isArchived } from "@/lib/memory/archive";
import { type Card, cardsInSteps, placeKeyOf } from "@/lib/memory/cards";
import { UserError } from "@/lib/memory/errors";
import { type Folder, isNoteType } from "@/lib/memory/model";

export const BATCH_SIZE = 20;

/** Narrows a review by age to one type. */
type TypeFilter = keyof DueDays | null;

/** Judges cards by the marks, settings and time of this moment. */
export function assessor(workspace: Workspace, findings: Finding[]): (card: Card) => Assessment {
  const { state } = workspace;
  const marks = readReviewMarks(state);
  const { dueDays } = readReviewSettings(state);
  const now = Date.now();
  return (card) => {
    const mark = marks[card.key];
    const past = mark ? { mark } : { keptBeforeAt: marks[placeKeyOf(card)]?.at };
    return assess(card, standingOf(card, past, dueDays, now), findings, card.note && openedCount(workspace, card.note));
  };
}

/** Folders that Claude no longer loads belong in Lost and found, so a review of everything leaves them out. */
const lostFolderIds = (findings: Finding[]) =>
  new Set(findings.filter((finding) => ruleOf(finding)?.inReview === "lost").map(({ folderId }) => folderId));

async function assessFolders(
  workspace: Workspace,
  findings: Finding[],
  isWanted: (folder: Folder) => boolean,
  type?: TypeFilter,
) {
  const judge = assessor(workspace, findings);
  const assessments: Assessment[] = [];
  await inSlices(await inTurns(cardsInSteps(workspace.model.folders.filter(isWanted))), (card) => {
    const { folder, note } = card;
    const own = isNoteType(note?.type ?? null) ? note?.type : "other";
    if ((!type || own === type) && !(note && isArchived(folder, note))) assessments.push(judge(card));
  });
  return assessments;
}

/** `scope` is a project's or a folder's id, or null for all. */
export async function assessScope(
  workspace: Workspace,
  scope: string | null,
  type?: TypeFilter,
): Promise<Assessment[]> {
  const findings = await currentFindings(workspace);
  const lost = lostFolderIds(findings);
  return assessFolders(
    workspace,
    findings,
    ({ id, projectId, alsoUsedBy }) => (scope ? [id, projectId, ...alsoUsedBy].includes(scope) : !lost.has(id)),
    type,
  );
}

const noCounts = () => ({ due: 0, dueNotes: 0, total: 0 });
type ScopeCounts = ReturnType<typeof noCounts> & { id: string; name: string; folderIds: string[]; isLost: boolean };

/** How much is due, in all and for each project, the most first. */
export async function dueCounts(workspace: Workspace, type?: TypeFilter) {
  const findings = await currentFindings(workspace);
  const lost = lostFolderIds(findings);
  const all = noCounts();
  const scopes = new Map<string, ScopeCounts>();
  for (const { card, isDue } of await assessFolders(workspace, findings, () => true, type)) {
    const id = scopeOf(card.folder);
    const isLost = lost.has(card.folder.id);
    const scope: ScopeCounts = scopes.get(id) ?? {
      id,
      name: scopeName(workspace.model, id) ?? "",
      folderIds: [],
      isLost,
      ...noCounts(),
    };
    scopes.set(id, scope);
    if (!scope.folderIds.includes(card.folder.id)) scope.folderIds.push(card.folder.id);
    scope.isLost &&= isLost;
    for (const counts of isLost ? [scope] : [scope, all]) {
      counts.total++;
      if (isDue) counts.due++;
      if (isDue && card.note) counts.dueNotes++;
    }
  }
  const list = [...scopes.values()].sort((a, b) => b.due - a.due || a.name.localeCompare(b.name));
  return { ...all, scopes: list, lostFolders: lost.size };
}

/** `early` takes a batch that includes what is not due yet. */
export async function startReview(
  workspace: Workspace,
  scope: string | null,
  size: "batch" | "due" | "early",
  type?: TypeFilter,
) {
  const assessments = await assessScope(workspace, scope, type);
  const { state } = workspace;
  const putOff = readReviewProgress(state).steps.flatMap(({ action, cardIds }) => (action === "later" ? cardIds : []));
  const chosen = inReviewOrder(assessments, new Set(putOff)).filter(({ isDue }) => isDue || size === "early");
  if (!chosen.length) throw new UserError("not-found", "Nothing is due here.");
  const cardIds = chosen.slice(0, size === "due" ? undefined : BATCH_SIZE).map(({ card }) => card.id);
  const [latest] = workspace.history.list();
  beginReview(state, { id: randomUUID(), scope, cardIds, since: latest ? sequenceOf(latest) : 0 });
}
