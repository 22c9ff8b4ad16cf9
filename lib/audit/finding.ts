import type { PlanBuilder } from "@/lib/changes/plan-builder";
import type { Steps } from "@/lib/memory/util/steps";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Fix {
  /** A repair loses nothing, so Fix all applies it. A choice is made by the user, one at a time. */
  kind: "repair" | "choice";
  /** Set when the pages have a dialog of their own for it. */
  action?: "fit-index";
  /** For a button. Unique among a finding's fixes. */
  label: string;
  /** The file that it changes, when that is not the finding's own. */
  changes?: string;
  /** Of a choice: the rule whose repair, in the same folder, turns it into a repair. */
  follows?: string;
  /** Of a pair: the file that stays. */
  keeps?: string;
  /** Of a pair within one file: the line that stays. */
  keepsLine?: number;
  /** The absent file whose link it removes, as a path inside the folder. The trash may have that file. */
  unlinks?: string;
  /** Text that history must forget once the fix is applied. */
  purges?: string;
  /** Returns the plan's summary. */
  apply(plan: PlanBuilder): string;
  /** The same, for a fix that can take long. */
  applyInSteps?(plan: PlanBuilder): Steps<string>;
}

/** The commit that removed or moved something that a note cites. */
export interface Proof {
  /** As the note spells it. */
  cited: string;
  /** The full id. */
  commit: string;
  subject: string;
  dateMs: number;
  /** From the repository's root. */
  movedTo?: string;
}

export interface Finding {
  /** The same in every run, wherever in its file the fault moves. */
  id: string;
  rule: string;
  severity: Severity;
  /** Absolute. A directory, when the finding is about a whole folder. */
  file: string;
  line?: number;
  /** What is wrong. Secrets are masked. */
  message: string;
  /** Why it matters to Claude. */
  why: string;
  folderId: string | null;
  /** Inside the folder: a note's path, or MEMORY.md. */
  path: string | null;
  /** Every project that it concerns. */
  projectIds: string[];
  /** The other half of a pair, to show side by side. */
  other?: { file: string; line?: number };
  evidence?: Proof[];
  fixes: Fix[];
}

export const repairOf = (finding: Finding) => finding.fixes.find((fix) => fix.kind === "repair");

/** Those of `findings` that fixing them all would settle. */
export function fixableAmong(findings: Finding[]): Set<Finding> {
  const repairs = new Set(findings.filter(repairOf).map(({ folderId, rule }) => `${folderId} ${rule}`));
  const isNext = ({ folderId, fixes }: Finding) => fixes.some(({ follows }) => repairs.has(`${folderId} ${follows}`));
  return new Set(findings.filter((finding) => repairOf(finding) || isNext(finding)));
}
