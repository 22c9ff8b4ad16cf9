import { enclose, indentUnder, type RuleFields, type RulePart, readRuleForm } from "./rule-form";
import { ENGLISH_LABELS, type RuleLabels } from "./rule-labels";

type Key = keyof RuleFields;

const KEYS = ["howToApply", "why", "rule"] as const;
/** These mean something only at the start of a line. */
const OPENS_BLOCK = /^(?:[-*+] |\d+\. |```|~~~|\||> |<!--)/;

/** Changes the given fields and no other byte. `fallback` labels are for a note that has none of its own. */
export function writeRuleForm(text: string, fields: Partial<RuleFields>, fallback = ENGLISH_LABELS): string {
  const form = readRuleForm(text);
  const labels = form.why || form.howToApply ? form.labels : fallback;
  return KEYS.reduce((result, key) => {
    const value = fields[key]?.trim();
    return value === undefined || value === (form[key]?.value ?? "") ? result : setPart(result, key, value, labels);
  }, text);
}

/** Writes a value in the plainest way that reads back and leaves the other two fields as they were. */
function setPart(text: string, key: Key, value: string, labels: RuleLabels): string {
  const form = readRuleForm(text);
  const part = form[key];
  const readsBack = (result: string) => {
    const now = readRuleForm(result);
    return KEYS.every((other) => (now[other]?.value ?? "") === (other === key ? value : (form[other]?.value ?? "")));
  };
  const write = (written: string, endsLine: boolean) => {
    const [before, after] = part ? around(text, part, written) : aroundNew(text, key, written, labels);
    const indent = part?.indent ?? indentUnder(labelFor(key, labels));
    const indented = written.replace(/\n(?=.)/g, `\n${indent}`);
    return before + indented + (endsLine ? after.replace(/^ *(?=\S)/, "\n") : after);
  };
  const plain = part && !value ? withoutPart(text, part, key) : write(value, false);
  if (readsBack(plain)) return plain;
  return [write(value, true), write(enclose(value), true)].find(readsBack) ?? plain;
}

const labelFor = (key: Key, labels: RuleLabels) => labels[key === "why" ? key : "howToApply"];

const gapAfter = (label: string, value: string) =>
  label.startsWith("#") ? "\n\n" : OPENS_BLOCK.test(value) ? `\n${indentUnder(label)}` : " ";

/** What stands before and after a value that takes the place of a part's own. */
function around(text: string, part: RulePart, value: string): [string, string] {
  const before = text.slice(0, part.start);
  const after = text.slice(part.end);
  if (part.value) {
    const needsOwnLine = part.label && OPENS_BLOCK.test(value) && !OPENS_BLOCK.test(part.value);
    const lineEnd = part.indent ? /(?<=\S)(?: *|\s*\n)$/ : /(?<=\S) *$/;
    return [needsOwnLine ? before.replace(lineEnd, `\n${part.indent}`) : before, after];
  }
  if (part.label) return [before + gapAfter(part.label, value), after];
  return [before && `${before}${before.endsWith("\n") ? "\n" : "\n\n"}`, followingParagraph(after)];
}

function aroundNew(text: string, key: Key, value: string, labels: RuleLabels): [string, string] {
  const { rule, why } = readRuleForm(text);
  const label = labelFor(key, labels);
  const previous = key === "howToApply" && why ? why : rule;
  const before = text.slice(0, previous.end);
  const after = text.slice(previous.end);
  const lead = !before ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  return [before + lead + label + gapAfter(label, value), previous.value ? after : followingParagraph(after)];
}

/** The rest of a note, set apart from a paragraph that is put in front of it. */
const followingParagraph = (rest: string) => (rest.trim() ? rest.replace(/^\n{0,2}/, "\n\n") : rest || "\n");

/** Takes a field out with its label. Of the gaps on its two sides, the wider stays. */
function withoutPart(text: string, part: RulePart, key: Key): string {
  const before = text.slice(0, key === "rule" ? part.start : part.labelStart);
  const after = text.slice(part.end);
  const above = before.slice(before.trimEnd().length);
  const below = /^(?:\s*\n| *)/.exec(after)?.[0] ?? "";
  const breaksIn = (gap: string) => gap.split("\n").length;
  const gap = after.trim() && breaksIn(above) > breaksIn(below) ? above : below;
  return before.trimEnd() + gap + after.slice(below.length);
}
