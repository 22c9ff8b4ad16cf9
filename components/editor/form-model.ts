import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { type FormFields, readFormFields, writeFormFields } from "@/lib/memory/note/note-edit";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import type { RuleLabels } from "@/lib/memory/note/rule-labels";
import { replaceSpans } from "@/lib/memory/text/text";

const hasRule = (type: string) => type === "feedback" || type === "project";

/** What the body holds besides the rule, why and how to apply. */
export function otherSections(text: string): string {
  const { rule, why, howToApply } = readRuleForm(text);
  const frontmatter = { labelStart: 0, end: readFrontmatter(text)?.bodyStart ?? 0 };
  const shown = [frontmatter, rule, why, howToApply].flatMap((part) => part ?? []);
  return replaceSpans(
    text,
    shown.map(({ labelStart, end }) => ({ start: labelStart, end, text: "" })),
  ).trim();
}

/** Whether three fields show the note well: no label twice, and not a document with sections of its own only. */
function fitsRuleFields(text: string): boolean {
  const { fits, why, howToApply } = readRuleForm(text);
  return fits && Boolean(why || howToApply || !otherSections(text));
}

export const opensInForm = (text: string) =>
  readFrontmatter(text) !== null && (!hasRule(readFormFields(text).type) || fitsRuleFields(text));

/**
 * The form as typed. Fields are always written into the text that the form opened on, so that a half-typed value
 * (a trailing space, a word that looks like a label) stays in its field.
 */
export interface Form {
  opened: string;
  /** Where `fields.body` begins in `opened`. */
  bodyStart: number;
  layout: "rule" | "body";
  fields: FormFields & { body: string };
  text: string;
}

const bodyStartOf = (text: string) => {
  const start = readFrontmatter(text)?.bodyStart ?? 0;
  return start && text[start] === "\n" ? start + 1 : start;
};

export function openForm(text: string): Form {
  const bodyStart = bodyStartOf(text);
  const fields = { ...readFormFields(text), body: text.slice(bodyStart) };
  const layout = hasRule(fields.type) && fitsRuleFields(text) ? "rule" : "body";
  return { opened: text, bodyStart, text, fields, layout };
}

/**
 * The form on a text that something else changed: a merge, or the stamp of a save. No text holds the space or line
 * break at either end of a field, so that comes from the form, and the fields stay the ones being typed in.
 */
export function carryOver(typed: Form, text: string): Form {
  const form = openForm(text);
  for (const key of ["name", "description", "rule", "why", "howToApply"] as const) {
    const was = typed.fields[key];
    const lead = was.slice(0, was.length - was.trimStart().length);
    const trail = was.trimStart().slice(was.trim().length);
    const isUntouched = was === form.fields[key];
    if (!isUntouched) form.fields[key] = lead + form.fields[key].trim() + trail;
  }
  // A line break typed at the very top is not the blank line under the frontmatter.
  if (typed.fields.body === `\n${form.fields.body}` && text.endsWith(`\n${typed.fields.body}`)) {
    form.bodyStart--;
    form.fields.body = typed.fields.body;
  }
  if (form.fields.type === typed.fields.type && readRuleForm(text).fits) form.layout = typed.layout;
  return form;
}

export function typeInto(form: Form, changes: Partial<Form["fields"]>, labels?: RuleLabels): Form {
  const fields = { ...form.fields, ...changes };
  const opened = readFormFields(form.opened);
  const trimmed = (key: "name" | "description") => (fields[key] === opened[key] ? opened[key] : fields[key].trim());
  const head = { name: trimmed("name"), description: trimmed("description"), type: fields.type };
  const text =
    form.layout === "rule"
      ? writeFormFields(form.opened, { ...fields, ...head }, labels)
      : writeFormFields(withBody(form, fields.body), head);
  // Another type may call for other fields.
  return changes.type === undefined ? { ...form, fields, text } : openForm(text);
}

function withBody({ opened, bodyStart }: Form, body: string): string {
  if (bodyStart < opened.length || !bodyStart || !body) return opened.slice(0, bodyStart) + body;
  return `${opened.trimEnd()}\n\n${body}${body.endsWith("\n") ? "" : "\n"}`;
}
