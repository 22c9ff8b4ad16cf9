import { type Finding, fixableAmong, SEVERITIES } from "@/lib/audit/finding";
import { groupFindings } from "@/lib/audit/groups";
import type { Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { print, tell } from "./terminal";

const STYLES = { error: "red", warning: "yellow", info: "cyan" } as const;
const NAMES = { error: "error", warning: "warning", info: "suggestion" };

export function printFindings(model: Model, findings: Finding[], dismissed: number, fixCommand: string | null): void {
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
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length ? plural(length, NAMES[severity]) : [];
  });
  print(`${counts.join(", ") || "No findings"}${dismissed ? ` (${dismissed} dismissed)` : ""}.`);
  if (fixable.size && fixCommand)
    tell(`${fixable.size} can be fixed with nothing lost: memory-dashboard ${fixCommand}`);
}
