import { groupBy } from "@/lib/memory/util/group-by";
import type { Finding } from "./finding";
import { RULES } from "./rules";

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export const ruleOf = (finding: Finding) => BY_ID.get(finding.rule);

/** Findings of one rule and severity together, in the order they came. */
export function groupFindings(findings: Finding[]) {
  const groups = groupBy(findings, ({ severity, rule }) => `${severity}:${rule}`);
  return [...groups].map(([key, alike]) => {
    const { rule, severity, why } = alike[0];
    return { key, rule, severity, why, heading: ruleOf(alike[0])?.heading(alike.length) ?? rule, findings: alike };
  });
}
