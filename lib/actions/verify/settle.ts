import { pastOf } from "@/lib/actions/editor/past";
import type { Proposal } from "@/lib/actions/proposal";
import { keptMarks, record } from "@/lib/actions/review/steps";
import type { Decision } from "@/lib/audit/review/agenda/decision";
import { rejectionKeyOf } from "@/lib/audit/verify/decisions";
import { saveFile } from "@/lib/changes/save/save-file";
import { saveNote } from "@/lib/changes/save/save-note";
import type { Workspace } from "@/lib/disk/workspace";
import { findCard } from "@/lib/memory/cards";
import { UserError } from "@/lib/memory/errors";
import { INDEX_NAME } from "@/lib/memory/model";

/** Saves the text as the editor would, or turns the verdict down. Either is a step of the review, which undo takes back. */
export function settleVerdict(
  workspace: Workspace,
  { id: decisionId, members: [{ folder, card, verdict }] }: Decision,
  answer: "accept" | "reject",
  text = verdict?.text,
): Proposal {
  if (!folder || !verdict) throw new UserError("bad-request", "This decision is no verdict.");
  const path = card?.path ?? INDEX_NAME;
  const step = { cards: card ? [card] : [], folders: [folder], decisionId };
  if (answer === "reject") {
    const plan = workspace.plan(() => `Reject Claude's verdict on ${path}`);
    const marks = () => ({ [rejectionKeyOf(verdict)]: { at: Date.now() } });
    return { plan, afterApply: () => record(workspace, { ...step, action: "keep", marks }, plan.summary, null) };
  }

  if (!text?.trim()) throw new UserError("bad-request", `There is no text for ${path}.`);
  const plan = workspace.plan((builder) => {
    const { version } = verdict;
    if (card) saveNote(builder, folder, { path, text, version }, pastOf(workspace));
    else saveFile(builder, folder, path, text, version);
    return `Update ${path} after Claude's verdict`;
  });
  if (!plan.steps.length)
    throw new UserError("bad-request", `${path} reads like this already. Edit it, or reject the verdict.`);
  const marks = () => {
    const saved = card && findCard(workspace.model, card.id);
    return keptMarks(workspace.model, saved ? [saved] : []);
  };
  return { plan, afterApply: (change) => record(workspace, { ...step, action: "edit", marks }, plan.summary, change) };
}
