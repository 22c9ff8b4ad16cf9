import { toLf } from "@/lib/memory/text/text";
import { fieldValue, readFrontmatter } from "./frontmatter";
import { setField } from "./frontmatter-edit";
import { writeRuleForm } from "./rule-edit";
import { type RuleFields, readRuleForm } from "./rule-form";
import type { RuleLabels } from "./rule-labels";

/** What the form shows of a note. */
export interface FormFields extends RuleFields {
  name: string;
  description: string;
  type: string;
}

export function readFormFields(text: string): FormFields {
  const frontmatter = readFrontmatter(text);
  const { rule, why, howToApply } = readRuleForm(text);
  return {
    name: fieldValue(frontmatter, "name") ?? "",
    description: fieldValue(frontmatter, "description") ?? "",
    type: fieldValue(frontmatter, "type")?.toLowerCase() ?? "",
    rule: rule.value,
    why: why?.value ?? "",
    howToApply: howToApply?.value ?? "",
  };
}

/** Writes the fields that differ from the text's own, and leaves every other byte. Does not stamp `modified`. */
export function writeFormFields(text: string, fields: Partial<FormFields>, labels?: RuleLabels): string {
  const current = readFormFields(text);
  const lf = (value?: string) => value && toLf(value);
  let result = writeRuleForm(
    text,
    { rule: lf(fields.rule), why: lf(fields.why), howToApply: lf(fields.howToApply) },
    labels,
  );
  for (const key of ["name", "description", "type"] as const) {
    const value = fields[key];
    if (value !== undefined && value !== current[key]) result = setField(result, key, value);
  }
  return result;
}
