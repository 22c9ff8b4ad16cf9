import type { Finding } from "@/lib/audit/finding";
import { bringBack, dismiss, readDismissals } from "@/lib/disk/state/dismissals";
import { surroundingsNow } from "@/lib/disk/surroundings";
import { readingOf } from "@/lib/disk/transcripts/catch-up";
import { UserError } from "@/lib/memory/errors";
import { memoize } from "@/lib/memory/memoize";
import type { Model } from "@/lib/memory/model";
import type { Dashboard } from "@/lib/server/dashboard";
import { slicePause } from "@/lib/server/in-slices";
import { openedCount } from "@/lib/server/transcripts/usage";

/** The repository and the date change with no change to the model, so an audit is not kept for long. */
const FRESH_MS = 5000;

const latest = memoize(
  (_: Dashboard): { model?: Model; reading?: unknown; at?: number; findings?: Promise<Finding[]> } => ({}),
);

export const surroundingsOf = (owner: Pick<Dashboard, "workspace">) =>
  surroundingsNow((note) => openedCount(owner, note));

async function auditInSlices(dashboard: Dashboard, model: Model): Promise<Finding[]> {
  const { audit } = await import("@/lib/audit/audit");
  return audit(model, surroundingsOf(dashboard), slicePause());
}

/** Every finding, worst first, with the dismissed ones apart. */
export async function allFindings(dashboard: Dashboard): Promise<{ open: Finding[]; dismissed: Finding[] }> {
  const { model, workspace } = dashboard;
  const last = latest(dashboard);
  const reading = readingOf(workspace);
  if (last.model !== model || last.reading !== reading || Date.now() - (last.at ?? 0) > FRESH_MS) {
    Object.assign(last, { model, reading, at: Date.now(), findings: auditInSlices(dashboard, model) });
  }
  const findings = (await last.findings) ?? [];
  const isDismissed = readDismissals(workspace.state, model);
  return { open: findings.filter((finding) => !isDismissed(finding)), dismissed: findings.filter(isDismissed) };
}

/** The findings that are not dismissed, worst first. */
export const currentFindings = async (dashboard: Dashboard) => (await allFindings(dashboard)).open;

export async function findingWith(dashboard: Dashboard, id: string) {
  const { open, dismissed } = await allFindings(dashboard);
  const finding = [...open, ...dismissed].find((candidate) => candidate.id === id);
  if (!finding) throw new UserError("not-found", "This finding is gone: its file has changed.");
  return finding;
}

export async function setDismissed(dashboard: Dashboard, id: string, dismissed: boolean): Promise<void> {
  const [finding, { state }] = [await findingWith(dashboard, id), dashboard.workspace];
  if (dismissed) dismiss(state, dashboard.model, [finding]);
  else bringBack(state, [finding]);
}
