import { randomUUID } from "node:crypto";
import type { Finding } from "@/lib/audit/finding";
import { ruleOf } from "@/lib/audit/groups";
import { standingOf } from "@/lib/audit/review/due";
import { type Assessment, assess, inReviewOrder } from "@/lib/audit/review/suspicion";
import { sequenceOf } from "@/lib/changes/plan";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { beginReview, readReviewProgress, readReviewSettings } from "@/lib/disk/state/review-progress";
import { type Card, cardsOf, placeKeyOf } from "@/lib/memory/cards";
import { UserError } from "@/lib/memory/errors";
import { findFolder, findProject } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { currentFindings } from "@/lib/server/checks/findings";
import type { Dashboard } from "@/lib/server/dashboard";
import { inSlices } from "@/lib/server/in-slices";
import { openedCount } from "@/lib/server/transcripts/usage";

export const BATCH_SIZE = 20;

/** A folder is reviewed with its project; one that has none, or has several, stands alone. */
export const scopeOf = ({ id, projectId, alsoUsedBy }: Folder) => (projectId && !alsoUsedBy.length ? projectId : id);
export const scopeName = (model: Model, scope: string) => (findProject(model, scope) ?? findFolder(model, scope))?.name;

/** Judges cards by the marks, settings and time of this moment. */
export function assessor(dashboard: Dashboard, findings: Finding[]): (card: Card) => Assessment {
  const { state } = dashboard.workspace;
  const [marks, { dueDays }, now] = [readReviewMarks(state), readReviewSettings(state), Date.now()];
  return (card) => {
    const mark = marks[card.key];
    const past = mark ? { mark } : { keptBeforeAt: marks[placeKeyOf(card)]?.at };
    return assess(card, standingOf(card, past, dueDays, now), findings, card.note && openedCount(dashboard, card.note));
  };
}

/** Folders that Claude no longer loads belong in Lost and found, so a review of everything leaves them out. */
const lostFolderIds = (findings: Finding[]) =>
  new Set(findings.filter((finding) => ruleOf(finding)?.inReview === "lost").map(({ folderId }) => folderId));

async function assessFolders(dashboard: Dashboard, findings: Finding[], isWanted: (folder: Folder) => boolean) {
  const judge = assessor(dashboard, findings);
  const assessments: Assessment[] = [];
  await inSlices(dashboard.model.folders.filter(isWanted), (folder) => {
    for (const card of cardsOf(folder)) assessments.push(judge(card));
  });
  return assessments;
}

/** `scope` is a project's or a folder's id, or null for all. */
export async function assessScope(dashboard: Dashboard, scope: string | null): Promise<Assessment[]> {
  const findings = await currentFindings(dashboard);
  const lost = lostFolderIds(findings);
  return assessFolders(dashboard, findings, ({ id, projectId, alsoUsedBy }) =>
    scope ? [id, projectId, ...alsoUsedBy].includes(scope) : !lost.has(id),
  );
}

const noCounts = () => ({ due: 0, dueNotes: 0, total: 0 });
type ScopeCounts = ReturnType<typeof noCounts> & { id: string; name: string; folderIds: string[]; isLost: boolean };

/** How much is due, in all and for each project, the most first. */
export async function dueCounts(dashboard: Dashboard) {
  const findings = await currentFindings(dashboard);
  const [lost, all, scopes] = [lostFolderIds(findings), noCounts(), new Map<string, ScopeCounts>()];
  for (const { card, isDue } of await assessFolders(dashboard, findings, () => true)) {
    const [id, isLost] = [scopeOf(card.folder), lost.has(card.folder.id)];
    const scope: ScopeCounts = scopes.get(id) ?? {
      id,
      name: scopeName(dashboard.model, id) ?? "",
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
export async function startReview(dashboard: Dashboard, scope: string | null, size: "batch" | "due" | "early") {
  const assessments = await assessScope(dashboard, scope);
  const { state } = dashboard.workspace;
  const putOff = readReviewProgress(state).steps.flatMap(({ action, cardIds }) => (action === "later" ? cardIds : []));
  const chosen = inReviewOrder(assessments, new Set(putOff)).filter(({ isDue }) => isDue || size === "early");
  if (!chosen.length) throw new UserError("not-found", "Nothing is due here.");
  const cardIds = chosen.slice(0, size === "due" ? undefined : BATCH_SIZE).map(({ card }) => card.id);
  const [latest] = dashboard.workspace.history.list();
  beginReview(state, { id: randomUUID(), scope, cardIds, since: latest ? sequenceOf(latest) : 0 });
}
