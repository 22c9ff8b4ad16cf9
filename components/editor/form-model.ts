import type { Content } from "@/lib/memory/draft";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { type FormFields, readFormFields, writeFormFields } from "@/lib/memory/note/note-edit";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import type { RuleLabels } from "@/lib/memory/note/rule-labels";
import { replaceSpans } from "@/lib/memory/text";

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
  layout: "rule" | "body";
  fields: FormFields & { body: string };
  text: string;
}

const bodyStartOf = (text: string) => {
  const start = readFrontmatter(text)?.bodyStart ?? 0;
  return start && text[start] === "\n" ? start + 1 : start;
};

export function openForm(text: string): Form {
  const fields = { ...readFormFields(text), body: text.slice(bodyStartOf(text)) };
  return { opened: text, text, fields, layout: hasRule(fields.type) && fitsRuleFields(text) ? "rule" : "body" };
}

export function typeInto(form: Form, changes: Partial<Form["fields"]>, labels?: RuleLabels): Form {
  const fields = { ...form.fields, ...changes };
  const { name, description, type, body } = fields;
  const text =
    form.layout === "rule"
      ? writeFormFields(form.opened, fields, labels)
      : writeFormFields(withBody(form.opened, body), { name, description, type });
  // Another type may call for other fields.
  return changes.type === undefined ? { ...form, fields, text } : openForm(text);
}

function withBody(text: string, body: string): string {
  const start = bodyStartOf(text);
  if (start < text.length || !start || !body) return text.slice(0, start) + body;
  return `${text.trimEnd()}\n\n${body}${body.endsWith("\n") ? "" : "\n"}`;
}

/** An entry that repeats the note's name or description goes on repeating it. */
export function entryFollowing({ text, title, hook }: Content, next: string): Partial<Content> {
  if (!title) return {};
  const [was, now] = [readFormFields(text), readFormFields(next)];
  return {
    title: title === was.name && now.name ? now.name : title,
    hook: hook === was.description ? now.description : hook,
  };
}
