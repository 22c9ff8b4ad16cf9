import { dirname } from "node:path";
import { planInTurns } from "@/lib/actions/plan-in-turns";
import { keptLogKey } from "@/lib/audit/review/agenda/logs";
import { withoutLikelySecrets } from "@/lib/audit/secrets/secrets";
import { isSessionLog } from "@/lib/audit/shared/logs";
import { archiveLines } from "@/lib/changes/archive/archive-lines";
import { archiveNotesInSteps, warnIfCutOff } from "@/lib/changes/archive/archive-notes";
import { unarchiveNotes } from "@/lib/changes/archive/unarchive";
import { fileIn, pathIn } from "@/lib/changes/folder-file";
import { pathsByFolder, type Selection } from "@/lib/changes/notes/selection";
import type { Plan } from "@/lib/changes/plan";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { runGitSync } from "@/lib/disk/git/run";
import { checkoutRoot } from "@/lib/disk/repository";
import { setReviewMarks } from "@/lib/disk/state/review-marks";
import type { Workspace } from "@/lib/disk/workspace";
import { cardAt } from "@/lib/memory/cards";
import { UserError } from "@/lib/memory/errors";
import { factsOf } from "@/lib/memory/index/facts";
import type { LineRange } from "@/lib/memory/index/remove";
import { findFolder, getFolder } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { isInArchive, isInside } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";

/** Lines of a folder's index. A `title` that is given must still be that of the fact or section there. */
export type LineSelection = (LineRange & { folderId: string; title?: string })[];

export async function proposeArchive(workspace: Workspace, notes: Selection, lines: LineSelection = []) {
  const { model } = workspace;
  const plan = await planInTurns(workspace, function* (builder) {
    const summaries: string[] = [];
    for (const [folderId, ranges] of groupBy(lines, (range) => range.folderId)) {
      const folder = getFolder(model, folderId);
      refuseIfShifted(folder, ranges);
      builder.expect(indexFileOf(folder), folder.index?.version ?? null);
      summaries.push(archiveLines(builder, folder, ranges));
      if (!notes.some((note) => note.folderId === folderId))
        warnIfCutOff(builder, folder, plannedFolder(builder, folder));
    }
    for (const [folder, paths] of pathsByFolder(builder, notes))
      summaries.push(yield* archiveNotesInSteps(builder, folder, paths));
    const counts = [notes.length && plural(notes.length, "note"), lines.length && plural(lines.length, "part")];
    const together = `Archive ${counts.filter(Boolean).join(" and ")}${lines.length ? " of an index" : ""}`;
    return summaries.length === 1 ? (summaries[0] ?? together) : together;
  });
  return proposalOf(model, withGitWarning(model, plan), notes, lines);
}

export async function proposeUnarchive(workspace: Workspace, notes: Selection) {
  const plan = await planInTurns(workspace, function* (builder) {
    const summaries: string[] = [];
    for (const [folder, paths] of pathsByFolder(builder, notes))
      summaries.push(yield* unarchiveNotes(builder, folder, paths));
    return (summaries.length === 1 && summaries[0]) || `Unarchive ${plural(notes.length, "note")}`;
  });
  const proposal = proposalOf(workspace.model, plan, notes);
  return { ...proposal, afterApply: () => markLogsKept(workspace, proposal.result) };
}

/** Whoever brings a log back wants it, so the review does not offer to archive it again. */
function markLogsKept({ model, state }: Workspace, notes: Selection): void {
  const keys = notes.flatMap(({ folderId, path }) => {
    const folder = findFolder(model, folderId);
    const card = folder && cardAt(folder, path);
    return card?.note && isSessionLog(card.folder, card.note) ? keptLogKey(card) : [];
  });
  setReviewMarks(state, Object.fromEntries(keys.map((key) => [key, { at: Date.now() }])));
}

/** The result says where each note is now. One note with nothing to warn of moves at once, as Undo is at hand. */
function proposalOf(model: Model, plan: Plan, notes: Selection, lines: LineSelection = []) {
  const movedTo = new Map(plan.steps.map((step) => [step.file, step.movedTo]));
  const result = notes.map(({ folderId, path }) => {
    const folder = getFolder(model, folderId);
    const file = movedTo.get(fileIn(folder, path));
    return { folderId, path: file ? pathIn(folder.path, file) : path };
  });
  return { plan, result, confirm: plan.notices.length > 0 || notes.length !== 1 || lines.length > 0 };
}

function refuseIfShifted(folder: Folder, ranges: LineSelection): void {
  const facts = folder.index ? factsOf(folder.index) : [];
  // A page knows a title only with its secrets left out.
  const keyOf = ({ line, endLine, title = "" }: LineRange & { title?: string }) =>
    `${line} ${endLine} ${withoutLikelySecrets(title)}`;
  const there = new Set(facts.map(keyOf));
  if (ranges.every((range) => range.title === undefined || there.has(keyOf(range)))) return;
  throw new UserError("conflict", `${indexFileOf(folder)} changed on disk since it was shown. Nothing was done.`);
}

/** Adds a notice to any plan that archives what git tracks into a folder that git ignores. */
export function withGitWarning(model: Model, plan: Plan): Plan {
  const sources = new Map(plan.steps.flatMap(({ file, movedTo }) => (movedTo ? [[movedTo, file]] : [])));
  const created = plan.steps.filter(({ write, expected }) => write && expected === null).map(({ file }) => file);
  const notices = model.folders.flatMap((folder) => {
    const archived = created.filter((file) => isInside(folder.path, file) && isInArchive(pathIn(folder.path, file)));
    const checkout = archived.length ? checkoutRoot(folder.path) : null;
    if (!checkout) return [];
    const ask = (...query: Parameters<typeof runGitSync>) =>
      new Set(
        runGitSync(...query)
          .output.toString()
          .split("\0"),
      );
    const input = archived.map((file) => `${pathIn(checkout, file)}\0`).join("");
    const ignored = ask(checkout, ["check-ignore", "--stdin", "-z"], { input });
    const tracked = ask(checkout, ["ls-files", "-z"], { paths: [pathIn(checkout, folder.path) || "."] });
    // A new file that is no moved note holds lines of the index.
    const leavesGit = (file: string) =>
      ignored.has(pathIn(checkout, file)) && tracked.has(pathIn(checkout, sources.get(file) ?? indexFileOf(folder)));
    const [first] = archived.filter(leavesGit);
    if (!first) return [];
    return `Git tracks this memory but ignores ${dirname(first)}. Your next commit will delete what you archive from the repository, and only this machine will have it.`;
  });
  return { ...plan, notices: [...notices, ...plan.notices] };
}
