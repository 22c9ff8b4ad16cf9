import { basename } from "node:path";
import { type Change, isKnown, type Plan } from "@/lib/changes/plan";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { refuseIfLinkedSince } from "@/lib/changes/undo/new-links";
import { takeBack } from "@/lib/changes/undo/take-back";
import { undoneIds } from "@/lib/changes/undo/undone";
import { readContent } from "@/lib/disk/files/read-file";
import { linksTo } from "@/lib/disk/lost/contents";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { instructionFiles } from "@/lib/memory/lookup";
import { INDEX_NAME } from "@/lib/memory/model";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { restorePlanInSteps, storedHistoryOf } from "./restore";

/** Someone else's change that only creates or deletes notes. Their entries are recorded apart, and must follow all the same. */
function isNotesComingOrGoing({ by, files }: Change): boolean {
  const comeOrGo = files.every(({ before, after, movedTo }) => !movedTo && (!before || !after));
  return by !== "dashboard" && comeOrGo && files.some(({ file }) => basename(file) !== INDEX_NAME);
}

function* revertWithEntries(workspace: Workspace, change: Change, undo: Plan): Steps<Plan> {
  const left = new Set(undo.steps.map(({ file }) => file));
  const wanted = change.files
    .filter(({ file }) => left.has(file))
    .map(({ file, before }) => ({ file, state: isKnown(before) ? before : null, replaces: false, isExact: true }));
  return { ...(yield* restorePlanInSteps(workspace, wanted)), summary: undo.summary, undoes: change.id };
}

/** The one way to undo: a plan that takes back these changes, given newest first, and keeps what came after them. */
export const planUndo = (...undo: Parameters<typeof planUndoInSteps>) => atOnce(planUndoInSteps(...undo));

export function* planUndoInSteps(workspace: Workspace, changeId: string, earlierIds: string[] = []): Steps<Plan> {
  const history = storedHistoryOf(workspace);
  const change = workspace.history.get(changeId);
  const undone = undoneIds(history.changes);
  if (undone.has(changeId)) {
    throw new UserError("conflict", `This change is already undone. To redo it, undo ${undone.get(changeId)}.`);
  }
  const earlier = earlierIds.filter((id) => !undone.has(id)).map((id) => workspace.history.get(id));

  // New links count, also those that the watcher has not reported yet.
  yield* workspace.rescanInSteps();
  const { model } = workspace;
  yield;
  const instructions = new Set([...instructionFiles(model).values()].map(({ realFile }) => realFile));
  const isShared = (file: string) => basename(file) === INDEX_NAME || instructions.has(file);
  const undo = yield* takeBack([change, ...earlier], history, { read: readContent, isShared });
  if (undo.steps.length && isNotesComingOrGoing(change)) return yield* revertWithEntries(workspace, change, undo);
  yield* refuseIfLinkedSince(new PlanBuilder(model, readContent, Date.now()), undo, earlier.at(-1) ?? change, history);
  // A folder that another path has come to share must stay, or that path's link would lead nowhere.
  const shared = new Set(model.folders.flatMap((folder) => (linksTo(folder).length ? folder.path : [])));
  const madeTheLink = change.files.some(({ after }) => isKnown(after) && shared.has(after.link ?? ""));
  return madeTheLink ? undo : { ...undo, pruneDirs: undo.pruneDirs.filter((dir) => !shared.has(dir)) };
}
