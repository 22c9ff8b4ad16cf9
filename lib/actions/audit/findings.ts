import { openedCount } from "@/lib/actions/transcripts/usage";
import type { Finding } from "@/lib/audit/finding";
import type { Surroundings } from "@/lib/audit/rule";
import { pathProbe } from "@/lib/disk/files/look";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { slicePause } from "@/lib/disk/in-slices";
import { bringBack, dismiss, readDismissals } from "@/lib/disk/state/dismissals";
import { readingOf } from "@/lib/disk/transcripts/catch-up";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import type { Folder, Model } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { fromThePast } from "./from-the-past";
import { offerToThread, startThread } from "./thread";

/** The repository and the date change with no change to the model, so an audit is not kept for long. */
const FRESH_MS = 5000;

const latest = memoize(
  (
    _: Workspace,
  ): { model?: Model; reading?: unknown; revision?: number; at?: number; findings?: Promise<Finding[]> } => ({}),
);

export const surroundingsOf = (workspace: Workspace): Surroundings => ({
  ...surroundingsNow((note) => openedCount(workspace, note), evidenceOf(workspace).citations),
  ...fromThePast(workspace),
});

async function auditInSlices(workspace: Workspace, model: Model): Promise<Finding[]> {
  const { audit } = await import("@/lib/audit/audit");
  const { TurnedOff } = await import("./turned-off");
  const findings = await audit(model, surroundingsOf(workspace), { pause: slicePause(), delegate: offerToThread });
  return new TurnedOff().leaveOut(model, findings);
}

/** Gives a function to call with each folder as it is read, so that the second core is checking meanwhile. */
export async function auditAhead(withoutNotes: Model): Promise<(folder: Folder) => void> {
  startThread();
  const { beginCheck } = await import("@/lib/audit/audit");
  return (folder) => void beginCheck(withoutNotes, folder, offerToThread);
}

/** Gathers evidence, and meanwhile keeps the thread busy with the folder rules, which need none. */
export async function gatherAndAuditAhead(workspace: Workspace): Promise<void> {
  const { beginCheck } = await import("@/lib/audit/audit");
  const { model } = workspace;
  let isGathering = true;
  const offerInTurn = async () => {
    const answers = model.folders.flatMap((folder) => beginCheck(model, folder).sent ?? []);
    for (const folder of model.folders) {
      const check = beginCheck(model, folder);
      if (check.sent || check.findings) continue;
      // A busy thread declines, so the folder is offered again after each answer.
      while (isGathering && !beginCheck(model, folder, offerToThread).sent && answers.length) await answers.shift();
      if (!isGathering) return;
      if (check.sent) answers.push(check.sent);
    }
  };
  void offerInTurn();
  await evidenceOf(workspace)
    .gather()
    .finally(() => {
      isGathering = false;
    });
}

/** Every finding, worst first, with the dismissed ones apart. */
export async function allFindings(workspace: Workspace): Promise<{ open: Finding[]; dismissed: Finding[] }> {
  const { model } = workspace;
  const last = latest(workspace);
  const reading = readingOf(workspace);
  const { revision } = evidenceOf(workspace);
  const isSame = last.model === model && last.reading === reading && last.revision === revision;
  if (!isSame || Date.now() - (last.at ?? 0) > FRESH_MS) {
    Object.assign(last, { model, reading, revision, at: Date.now(), findings: auditInSlices(workspace, model) });
  }
  const findings = (await last.findings) ?? [];
  const isDismissed = readDismissals(workspace.state, model);
  return { open: findings.filter((finding) => !isDismissed(finding)), dismissed: findings.filter(isDismissed) };
}

/** The findings that are not dismissed, worst first. */
export const currentFindings = async (workspace: Workspace) => (await allFindings(workspace)).open;

export async function findingWith(workspace: Workspace, id: string) {
  const { open, dismissed } = await allFindings(workspace);
  const finding = [...open, ...dismissed].find((candidate) => candidate.id === id);
  if (!finding) throw new UserError("not-found", "This finding is gone: its file has changed.");
  return finding;
}

export async function setDismissed(workspace: Workspace, id: string, dismissed: boolean): Promise<void> {
  const finding = await findingWith(workspace, id);
  const { state } = workspace;
  if (dismissed) dismiss(state, workspace.model, [finding]);
  else bringBack(state, workspace.model, [finding]);
}

/** What the checks may know of this machine. */
export function surroundingsNow(
  opened: Surroundings["opened"],
  citations: Surroundings["citations"] = () => null,
): Surroundings {
  return { now: Date.now(), exists: pathProbe(), opened, citations };
}
