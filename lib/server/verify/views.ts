import { relative } from "node:path";
import { knownFile } from "@/lib/audit/shared/known-file";
import { decisionIdOf, rejectionKeyOf } from "@/lib/audit/verify/decisions";
import { isAgainst, isCurrent, judgedIn, type Verdict } from "@/lib/audit/verify/verdict";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { readVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { findFolder } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { hunksOf } from "@/lib/server/preview/hunks";

function verdictView({ verdict, reason, at, commit, quotes, repository }: Verdict, folder: Folder) {
  const quoted = quotes.map(({ file, line, text }) => {
    const isMemory = isInside(folder.path, file);
    const path = relative(isMemory ? folder.path : (repository ?? folder.path), file).replaceAll("\\", "/");
    return { path, line, text, folderId: isMemory ? folder.id : null };
  });
  return { verdict, reason, at, commit, quotes: quoted };
}

/** Where two texts differ too much to compare, all of the new one must still be seen before it is accepted. */
const replacing = (before: string, after: string) => ({
  oldStart: 1,
  newStart: 1,
  lines: [...before.split("\n").map((line) => `-${line}`), ...after.split("\n").map((line) => `+${line}`)],
});

/** For a decision: the verdict, the file as it is, and what Claude would make of it. */
export function proposalView(model: Model, folder: Folder, file: string, verdict: Verdict) {
  const { text = null } = verdict;
  const current = knownFile(model, file)?.text ?? "";
  const diff = text === null ? null : { hunks: hunksOf(current, text) ?? [replacing(current, text)] };
  return {
    ...verdictView(verdict, folder),
    path: relative(folder.path, file).replaceAll("\\", "/"),
    current,
    text,
    diff,
  };
}

/** For a note's page. Null if it has no verdict, or the user has dealt with the one that it had. */
export function verdictOn(workspace: Workspace, folderId: string, path: string) {
  const folder = findFolder(workspace.model, folderId);
  const verdicts = readVerdicts(workspace.state);
  if (!folder || !Object.keys(verdicts).length) return null;
  const judged = judgedIn(folder).find((one) => one.path === path);
  const verdict = judged && verdicts[judged.source.file];
  if (!verdict) return null;
  const marks = readReviewMarks(workspace.state);
  const isOutOfDate = !isCurrent(verdict, judged);
  if (marks[rejectionKeyOf(verdict)] || (isOutOfDate && (!judged.card || marks[judged.card.key]))) return null;
  return {
    ...verdictView(verdict, folder),
    isOutOfDate,
    decisionId: isAgainst(verdict) && !isOutOfDate ? decisionIdOf(judged.source.file) : null,
  };
}
