import { concerns, currentAgenda } from "@/lib/actions/review/agenda";
import { lastToUndo, standingSteps } from "@/lib/actions/review/steps";
import { ruleOf } from "@/lib/audit/groups";
import { minutesFor } from "@/lib/audit/review/agenda/agenda";
import { type Decision, type Member, versionOfMember } from "@/lib/audit/review/agenda/decision";
import { maskerFor, secretsOf } from "@/lib/audit/secrets/secrets";
import { knownFile } from "@/lib/audit/shared/known-file";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { lastReviewAt, readReviewProgress, SITTING_MS } from "@/lib/disk/state/review-progress";
import type { Workspace } from "@/lib/disk/workspace";
import type { Model } from "@/lib/memory/model";
import { plural, shorten } from "@/lib/memory/text/words";
import { findingViews } from "@/lib/server/audit/views";
import type { Dashboard } from "@/lib/server/dashboard";
import { proposalView } from "@/lib/server/verify/views";
import { budgetsOf } from "./views";

const FINDINGS_SHOWN = 6;
const LINES_CHARS = 4000;
const QUOTE_CHARS = 300;

/** For a closed row. Keep answers all of a member's faults, so it tells when there are more. */
function whyOf({ remark, askedAbout, findings, card }: Member): string {
  const [first, ...others] = askedAbout ?? findings;
  if (remark) return remark;
  if (first) return others.length ? `${plural(others.length + 1, "fault")}. ${first.message}` : first.message;
  return card?.note?.description ?? "";
}

function doubtedLine(model: Model, { file, findings: [finding] }: Member): string | null {
  const isOnItsLine = finding && finding.rule !== "secret" && ruleOf(finding)?.inReview !== "whole-index";
  const line = isOnItsLine && finding.line && knownFile(model, file)?.text.split("\n")[finding.line - 1];
  return line ? shorten(line.trim(), QUOTE_CHARS) : null;
}

async function memberView(model: Model, member: Member, isOneOfSeveral: boolean) {
  const { id, title, file, folder, card, lines, remark, findings, verdict } = member;
  const source = card?.file ?? knownFile(model, file);
  const mask = maskerFor(source ? await secretsOf(source) : []);
  const quote = card ? null : doubtedLine(model, member);
  const text =
    !card &&
    lines &&
    folder?.index?.text
      .split("\n", lines.endLine)
      .slice(lines.line - 1)
      .join("\n");
  const fixable = findings.find(({ other, fixes }) => !other && fixes.length > 0 && fixes.length <= 2);
  return {
    id,
    title: mask(title),
    file,
    version: versionOfMember(member),
    folderId: folder?.id ?? null,
    /** Given where a decision spans several folders. */
    folderName: (isOneOfSeveral && folder?.name) || null,
    cardId: card?.id ?? null,
    /** Of lines of an index that are no card. */
    text: text ? shorten(mask(text), LINES_CHARS) : null,
    /** The doubted line, where there is no card to show it. */
    quote: quote && mask(quote),
    remark: remark && mask(remark),
    /** The likeliest fix of its own. */
    fix: fixable?.fixes[0] && { id: fixable.id, label: fixable.fixes[0].label },
    why: mask(whyOf(member)),
    proposal: verdict && folder ? proposalView(model, folder, file, verdict) : null,
    findings: card ? [] : await findingViews(model, findings.slice(0, FINDINGS_SHOWN)),
  };
}

/** What git says arrives in the background. The review may begin without it, but is not called done before. */
async function wholeAgenda(workspace: Workspace): Promise<Decision[]> {
  const evidence = evidenceOf(workspace);
  const { revision } = evidence;
  const decisions = await currentAgenda(workspace);
  if (decisions.length) return decisions;
  await evidence.gather();
  return evidence.revision === revision ? decisions : currentAgenda(workspace);
}

const summaryOf = ({ id, kind, title, members }: Decision) => ({ id, kind, title, count: members.length });

/** What waits, with what was put off in this sitting last, and what has been done in it. Only the open decision comes whole. */
export async function agendaView(
  dashboard: Dashboard,
  { scope, open }: { scope: string | null; open?: string | null },
) {
  const { workspace, events } = dashboard;
  const all = await events.during("Preparing the review", () => wholeAgenda(workspace));
  const { model, state } = workspace;
  const progress = readReviewProgress(state);
  // Undo takes back the last step of any kind, so an edit, a promotion or an answer by age is listed too.
  const steps = standingSteps(workspace, progress.steps).filter(({ at }) => Date.now() - at < SITTING_MS);
  const putOff = new Set(steps.flatMap(({ action, decisionId }) => (action === "later" ? decisionId : [])));
  const decisions = all.filter((decision) => !scope || concerns(decision, new Set([scope])));
  const waiting = decisions.filter(({ id }) => !putOff.has(id));
  const shown = open === undefined ? undefined : (decisions.find(({ id }) => id === open) ?? waiting[0]);
  const spansFolders = new Set(shown?.members.map(({ folder }) => folder)).size > 1;
  return {
    waiting: waiting.map(summaryOf),
    later: decisions.filter(({ id }) => putOff.has(id)).map(summaryOf),
    minutes: minutesFor(waiting),
    open: shown && {
      ...summaryOf(shown),
      reasons: shown.reasons,
      answers: shown.answers,
      members: await Promise.all(shown.members.map((member) => memberView(model, member, spansFolders))),
    },
    done: steps.flatMap(({ action, summary }) => (action === "later" ? [] : summary)),
    lastStep: lastToUndo(steps)?.summary ?? null,
    budgets: budgetsOf(model, steps),
    lastAt: lastReviewAt(progress),
  };
}
