import type { Finding } from "@/lib/audit/finding";
import type { TaughtGroup } from "@/lib/audit/review/taught";
import { verdictDecisions } from "@/lib/audit/verify/decisions";
import type { Verdicts } from "@/lib/audit/verify/verdict";
import type { Card } from "@/lib/memory/cards";
import type { Folder } from "@/lib/memory/model";
import type { AgendaInput, Decision } from "./decision";
import { doubts, fits, orphans, repairs, secrets, staleByCommit, superseded } from "./from-findings";
import { logs } from "./logs";
import { misfiled, type WorkedOn } from "./misfiled";
import { OpenFindings } from "./open-findings";
import { aged, changedSinceKept, holdsEverywhere, taughtTwice } from "./rules-to-revisit";

export interface Known {
  /** Those that are not dismissed. */
  findings: Finding[];
  taught: TaughtGroup[];
  verdicts: Verdicts;
  workedOn: WorkedOn;
  lastActive(folder: Folder): number;
}

/**
 * The decisions that wait, the most harmful first. Together they cover every error and warning, but for those in a folder
 * that must first be reconnected. `pause` is awaited between the steps, so that a server can answer meanwhile.
 */
export async function agendaOf(input: AgendaInput, known: Known, pause?: () => unknown): Promise<Decision[]> {
  const { model } = input;
  const open = new OpenFindings(model, known.findings);
  const urgent = secrets(model, open);
  const lost = orphans(open);
  const lostIds = new Set(lost.map(({ members }) => members[0].folder?.id));
  open.take(({ folderId }) => folderId !== null && lostIds.has(folderId));
  const folders = model.folders.filter(({ id, trusted }) => trusted && !lostIds.has(id));

  const decisions = [...urgent, ...lost];
  const asked = new Set<string>();
  const isAsked = ({ id }: Card) => asked.has(id);
  // Archiving comes before fitting, which it may make needless. The sort below keeps this order among equals.
  const steps = [
    () => verdictDecisions(input, known.verdicts, open),
    () => misfiled(folders, input, known.workedOn),
    () => logs(folders, input, open),
    () => superseded(model, open),
    () => fits(model, open),
    () => repairs(model, open),
    () => staleByCommit(model, open),
    () => doubts(model, open),
    () => changedSinceKept(folders, input, isAsked),
    () => taughtTwice(known.taught, input),
    () => holdsEverywhere(folders, input, isAsked),
    () => aged(folders, input, isAsked, known.lastActive),
  ];
  for (const step of steps) {
    for (const decision of step()) {
      decisions.push(decision);
      for (const { id } of decision.members) asked.add(id);
    }
    await pause?.();
  }
  return decisions.sort((a, b) => a.harm - b.harm);
}

/** A rough guess: half a minute to decide, and a quarter for each memory that must be read first. */
export function minutesFor(decisions: Decision[]): number {
  const seconds = ({ answers, members }: Decision) => 30 + (answers[0] === "keep" ? 15 * members.length : 0);
  return Math.ceil(decisions.reduce((sum, decision) => sum + seconds(decision), 0) / 60);
}
