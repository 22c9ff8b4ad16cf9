// An answer to a decision: one plan for its ticked members, and one step that undo can take back.
import { withGitWarning } from "@/lib/actions/archive";
import { allFindings, findingWith, surroundingsOf } from "@/lib/actions/audit/findings";
import { proposeFix } from "@/lib/actions/audit/fix";
import { planFixAll } from "@/lib/actions/audit/fix-all";
import { planInTurns } from "@/lib/actions/plan-in-turns";
import type { Proposal } from "@/lib/actions/proposal";
import { openedCount } from "@/lib/actions/transcripts/usage";
import { settleVerdict } from "@/lib/actions/verify/settle";
import type { Finding } from "@/lib/audit/finding";
import { type Answer, type Decision, type Member, versionOfMember } from "@/lib/audit/review/agenda/decision";
import { OWN_FIXES } from "@/lib/audit/review/agenda/from-findings";
import { archiveLines } from "@/lib/changes/archive/archive-lines";
import { archiveNotes } from "@/lib/changes/archive/archive-notes";
import { fitIndexInSteps } from "@/lib/changes/fit/fit-index";
import { moveNotes } from "@/lib/changes/notes/move-notes";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { refreshNote, removeCards } from "@/lib/changes/review/cards";
import { costsOfPurging, purgeSecret } from "@/lib/disk/history/purge";
import { readReviewSettings } from "@/lib/disk/state/review-progress";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findFolder, findNote } from "@/lib/memory/lookup";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { currentAgenda } from "./agenda";
import { keptMarks, record, recordRedaction } from "./steps";

export interface GivenAnswer {
  decisionId: string;
  answer: Exclude<Answer, "reconnect" | "promote"> | "later";
  /** The ticked members, as the user saw them. */
  ticked: { id: string; version: string }[];
  /** Those that they saw and unticked. */
  unticked: string[];
  /** To accept a verdict: the whole file, as the user saw it proposed or as they edited it. */
  text?: string;
}

const describe = (members: Member[]) =>
  members.length === 1
    ? `${members[0]?.card?.note?.path ?? "one memory"}`
    : plural(members.length, "memory", "memories");

function archive(plan: PlanBuilder, members: Member[]): string {
  for (const [folder, own] of groupBy(members, (member) => member.folder)) {
    const ranges = own.flatMap(({ lines }) => lines ?? []);
    const paths = own.flatMap(({ card }) => card?.note?.path ?? []);
    if (folder?.index && ranges.length) {
      plan.expect(folder.index.file, folder.index.version);
      archiveLines(plan, folder, ranges);
    }
    if (folder && paths.length) archiveNotes(plan, folder, paths);
  }
  return `Archive ${describe(members)}`;
}

function applyOwnFixes(plan: PlanBuilder, answer: keyof typeof OWN_FIXES, members: Member[]): string {
  const fixes = new Set(members.flatMap(OWN_FIXES[answer]));
  for (const fix of fixes) fix.apply(plan);
  return answer === "unlink" ? `Remove ${plural(fixes.size, "dead link")}` : `Update the paths in ${describe(members)}`;
}

function* fit(plan: PlanBuilder, workspace: Workspace, members: Member[]) {
  let summary = "";
  for (const folder of members.flatMap((member) => member.folder ?? [])) {
    const opened = (path: string) => {
      const note = findNote(folder, path);
      return note ? openedCount(workspace, note) : null;
    };
    summary = yield* fitIndexInSteps(plan, folder, { opened });
  }
  return members.length > 1 ? `Fit ${members.length} indexes` : summary;
}

async function redact(workspace: Workspace, findings: Finding[]): Promise<Proposal> {
  const fixes = [
    ...groupBy(
      findings.flatMap(({ fixes }) => fixes.filter(({ purges }) => purges)),
      ({ purges }) => purges ?? "",
    ),
  ];
  const traces: string[] = [];
  const plan = workspace.plan((builder) => {
    const refusals: UserError[] = [];
    // A secret in a file that cannot be written must not keep the others in place.
    for (const [trace, [fix]] of fixes) {
      try {
        builder.attempt(fix.apply);
        traces.push(trace);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        refusals.push(error);
      }
    }
    if (!traces.length && refusals[0]) throw refusals[0];
    for (const { message } of refusals) builder.notice(`Skipped: ${message}`);
    return `Redact ${plural(traces.length, "secret")}`;
  });
  const costs = await Promise.all(traces.map((trace) => costsOfPurging(workspace.history, trace)));
  return {
    plan: { ...plan, notices: [...new Set([...plan.notices, ...costs.flat()])] },
    async afterApply() {
      for (const trace of traces) await purgeSecret(workspace, trace);
    },
  };
}

async function repair(workspace: Workspace, findings: Finding[]): Promise<Proposal> {
  const wanted = new Set(findings.map(({ id }) => id));
  const { dismissed } = await allFindings(workspace);
  const options = {
    surroundings: surroundingsOf(workspace),
    skipTracked: false,
    only: ({ id }: Finding) => wanted.has(id),
  };
  return planFixAll(workspace, [...findings, ...dismissed], options);
}

async function propose(workspace: Workspace, answer: GivenAnswer["answer"], members: Member[]): Promise<Proposal> {
  const findings = members.flatMap((member) => member.findings);
  if (answer === "redact") return redact(workspace, findings);
  if (answer === "repair") return repair(workspace, findings);
  const cards = members.flatMap(({ card }) => card ?? []);
  const plan = await planInTurns(workspace, (builder) => {
    if (answer === "archive") return archive(builder, members);
    if (answer === "unlink" || answer === "update") return applyOwnFixes(builder, answer, members);
    if (answer === "fit") return fit(builder, workspace, members);
    if (answer === "later") return `Put off ${describe(members)}`;
    const to = members[0]?.belongsIn;
    if (answer === "move" && to)
      return moveNotes(
        builder,
        cards.map(({ folder, path }) => ({ folderId: folder.id, path })),
        to,
      );
    if (answer === "delete") removeCards(builder, cards);
    else if (readReviewSettings(workspace.state).refreshModified) {
      // Keeping a log or a misfiled note where it is says nothing of whether it is still true.
      for (const { card, isSuggestion } of members) if (card?.note && !isSuggestion) refreshNote(builder, card.note);
    }
    return `${answer === "delete" ? "Delete" : "Keep"} ${describe(members)}`;
  });
  return { plan: withGitWarning(workspace.model, plan) };
}

const ownMarks = (members: Member[]) =>
  Object.fromEntries(members.flatMap(({ markKey }) => (markKey ? [[markKey, { at: Date.now() }]] : [])));

/** The marks that say these members are to stay as they are. */
function marksFor(workspace: Workspace, members: Member[]) {
  const cards = members.flatMap(({ card, isSuggestion }) => (card && !isSuggestion ? card : []));
  const findings = members.flatMap((member) => member.askedAbout ?? member.findings);
  return { ...keptMarks(workspace.model, cards, findings), ...ownMarks(members) };
}

function tickedMembers(decision: Decision, { ticked, answer }: GivenAnswer): Member[] {
  const byId = new Map(decision.members.map((member) => [member.id, member]));
  const members = ticked.map(({ id, version }) => {
    const member = byId.get(id);
    if (member && (answer === "later" || versionOfMember(member) === version)) return member;
    throw new UserError(
      "conflict",
      `${member?.file ?? "One of these"} has changed since it was shown. Nothing was done.`,
    );
  });
  // A finding about a whole file, or in an instruction file, is nothing that could be archived or deleted.
  const usable =
    answer === "archive" || answer === "delete" ? members.filter(({ card, lines }) => card || lines) : members;
  if (!usable.length) throw new UserError("bad-request", "Tick at least one that this answer applies to.");
  return usable;
}

export async function proposeAnswer(workspace: Workspace, given: GivenAnswer): Promise<Proposal> {
  const { answer } = given;
  const decision = (await currentAgenda(workspace)).find(({ id }) => id === given.decisionId);
  if (!decision) throw new UserError("not-found", "This decision has been settled meanwhile.");
  // A verdict that proposes no text can still be answered with the user's own.
  if (answer !== "later" && !decision.answers.includes(answer === "accept" ? "reject" : answer)) {
    throw new UserError("bad-request", `“${answer}” is no answer to this decision.`);
  }
  const members = tickedMembers(decision, given);
  if (answer === "accept" || answer === "reject") return settleVerdict(workspace, decision, answer, given.text);
  const { plan, afterApply } = await propose(workspace, answer, members);

  // Unticking one of the notes that we suggest to archive or move says that it is to stay.
  const spares = answer === decision.answers[0] && (answer === "archive" || answer === "move");
  const spared = spares ? decision.members.filter(({ id }) => given.unticked.includes(id)) : [];
  const monthly = decision.kind === "aged" && answer !== "later" ? ownMarks(members) : {};
  const marks = { ...marksFor(workspace, answer === "keep" ? members : spared), ...monthly };
  return {
    plan,
    confirm: answer !== "keep" && answer !== "later",
    async afterApply(change) {
      await afterApply?.(change);
      if (!change && answer !== "keep" && answer !== "later") return;
      const cards = members.flatMap(({ card }) => card ?? []);
      const folders = members.flatMap(({ folder }) => folder ?? []);
      if (answer === "redact") return recordRedaction(workspace, plan.summary);
      const action =
        answer === "keep" || answer === "later" || answer === "archive" || answer === "delete" ? answer : "edit";
      record(workspace, { action, cards, folders, decisionId: decision.id, marks: () => marks }, plan.summary, change);
    },
  };
}

/** One member's own fix, as a step: Undo must take back that, and not the answer before it. */
export async function proposeOwnFix(workspace: Workspace, findingId: string, label: string): Promise<Proposal> {
  const finding = await findingWith(workspace, findingId);
  const proposal = await proposeFix(workspace, finding, label);
  const folder = findFolder(workspace.model, finding.folderId);
  return {
    ...proposal,
    async afterApply(change) {
      await proposal.afterApply?.(change);
      if (!change) return;
      if (finding.rule === "secret") return recordRedaction(workspace, change.summary);
      record(workspace, { action: "edit", cards: [], folders: folder ? [folder] : [] }, change.summary, change);
    },
  };
}
