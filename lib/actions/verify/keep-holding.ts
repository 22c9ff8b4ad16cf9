import { currentFindings } from "@/lib/actions/audit/findings";
import type { Proposal } from "@/lib/actions/proposal";
import { keptMarks, record } from "@/lib/actions/review/steps";
import { findingsOn } from "@/lib/audit/review/suspicion";
import { cardsUnder, currentVerdicts, isDoubt } from "@/lib/audit/verify/verdict";
import { refreshNote } from "@/lib/changes/review/cards";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { readReviewSettings } from "@/lib/disk/state/review-progress";
import { readVerdicts } from "@/lib/disk/verify/verdicts";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { plural } from "@/lib/memory/text/words";

/** What Claude found to hold, and the user has not kept since. `scope` is a project's or a folder's id, or null for all. */
export function holdingIn({ model, state }: Workspace, scope: string | null) {
  const marks = readReviewMarks(state);
  const folders = model.folders.filter(
    ({ id, projectId, alsoUsedBy }) => !scope || [id, projectId, ...alsoUsedBy].includes(scope),
  );
  return currentVerdicts(folders, readVerdicts(state)).filter(
    (judged) =>
      judged.verdict.verdict === "holds" &&
      cardsUnder(judged).some(({ key }) => (marks[key]?.at ?? 0) < judged.verdict.at),
  );
}

/** As Keep on each. It answers our doubts about what they say, and leaves faults of form open. */
export async function keepHolding(workspace: Workspace, scope: string | null): Promise<Proposal> {
  const findings = await currentFindings(workspace);
  const holding = holdingIn(workspace, scope);
  if (!holding.length) throw new UserError("not-found", "Nothing that holds is left to keep.");
  const cards = holding.flatMap(cardsUnder);
  const doubts = cards.flatMap((card) => findingsOn(card, findings)).filter(isDoubt);
  const marks = keptMarks(workspace.model, cards, doubts);
  const plan = workspace.plan((builder) => {
    if (readReviewSettings(workspace.state).refreshModified) {
      for (const { note } of cards) if (note) refreshNote(builder, note);
    }
    return `Keep ${plural(holding.length, "note that holds", "notes that hold")}`;
  });
  return {
    plan,
    confirm: false,
    afterApply: (change) => record(workspace, { action: "keep", cards, marks: () => marks }, plan.summary, change),
  };
}
