import { type Finding, fixableAmong, SEVERITIES } from "@/lib/audit/finding";
import { groupFindings } from "@/lib/audit/groups";
import type { Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { print } from "./terminal";

const STYLES = { error: "red", warning: "yellow", info: "cyan" } as const;
const NAMES = { error: "error", warning: "warning", info: "suggestion" };

export function printFindings(model: Model, findings: Finding[]): void {
  const fixable = fixableAmong(findings);
  for (const group of groupFindings(findings)) {
    print(`${group.severity}: ${group.heading} [${group.rule}]`, STYLES[group.severity]);
    print(`  ${group.why}`, "dim");
    for (const finding of group.findings) {
      const { file, line, message } = finding;
      print(`  ${withTilde(file, model.home)}${line ? `:${line}` : ""}`, "bold");
      print(`    ${message}${fixable.has(finding) ? " (fixable)" : ""}`);
    }
    print("");
  }
}

interface Tally {
  dismissed: number;
  hidden: number;
  since?: string;
}

/** "1 error, 2 warnings since main (3 hidden by .claude/memory-dashboard.json)." */
export function summaryOf(findings: Finding[], { dismissed, hidden, since }: Tally): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length ? plural(length, NAMES[severity]) : [];
  });
  const leftOut = [
    ...(dismissed ? [`${dismissed} dismissed`] : []),
    ...(hidden ? [`${hidden} hidden by .claude/memory-dashboard.json`] : []),
  ].join(", ");
  return `${counts.join(", ") || "No findings"}${since ? ` since ${since}` : ""}${leftOut && ` (${leftOut})`}.`;
}
