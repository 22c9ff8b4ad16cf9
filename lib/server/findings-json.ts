import { type Finding, repairOf } from "@/lib/audit/finding";

/** As scripts get it, from `check` and its route alike. Fields may be added, never changed. */
export const findingsJson = (findings: Finding[]) => ({
  findings: findings.map((finding) => {
    const { rule, severity, file, line, message, why } = finding;
    return { rule, severity, file, line, message, why, fixable: repairOf(finding) !== undefined };
  }),
});
