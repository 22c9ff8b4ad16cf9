import { type Finding, fixableAmong } from "@/lib/audit/finding";

/** As scripts get it, from `check` and its route alike. Fields may be added, never changed. */
export function findingsJson(findings: Finding[]) {
  const fixable = fixableAmong(findings);
  return {
    findings: findings.map((finding) => {
      const { rule, severity, file, line, message, why } = finding;
      return { rule, severity, file, line, message, why, fixable: fixable.has(finding) };
    }),
  };
}
