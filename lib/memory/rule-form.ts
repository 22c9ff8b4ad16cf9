import { maskCode } from "./code-mask";
import { readFrontmatter } from "./frontmatter";
import { replaceSpans, type Span } from "./text";

export interface RuleFields {
  rule: string;
  why: string;
  howToApply: string;
}
type Labelled = "why" | "howToApply";
export type RuleLabels = Record<Labelled, string>;

/** `start` and `end` enclose the text after the label. */
export interface RulePart extends Span {
  value: string;
  /** The label as written, markup included. */
  label: string;
  /** Its words alone, such as "Por quê". */
  title: string;
  labelStart: number;
}

export interface RuleForm {
  rule: RulePart;
  why: RulePart | null;
  howToApply: RulePart | null;
  /** False when a label stands more than once, so that three fields would show only part of the note. */
  fits: boolean;
  /** The labels to write, in the note's language and markup. */
  labels: RuleLabels;
}

const LANGUAGES = [
  { why: ["Why", "Why it matters", "Why this matters"], howToApply: ["How to apply", "How to apply it"] },
  { why: ["Por quê", "Por que", "Porquê", "Porque", "Motivo"], howToApply: ["Como aplicar"] },
  { why: ["Por qué"], howToApply: ["Cómo aplicarlo", "Cómo aplicar"] },
  { why: ["Pourquoi"], howToApply: ["Comment l'appliquer", "Comment l’appliquer", "Comment appliquer"] },
  { why: ["Perché"], howToApply: ["Come applicare", "Come applicarlo"] },
  { why: ["Warum"], howToApply: ["Wie anwenden"] },
  { why: ["为什么"], howToApply: ["如何应用"] },
  { why: ["なぜ", "理由"], howToApply: ["適用方法"] },
];
export const ENGLISH_LABELS: RuleLabels = { why: "**Why:**", howToApply: "**How to apply:**" };

const KNOWN = new Map(
  LANGUAGES.flatMap((language) =>
    (["why", "howToApply"] as const).flatMap((key) =>
      language[key].map((title) => [title.toLowerCase(), { key, language }] as const),
    ),
  ),
);
const WORDS = [...KNOWN.keys()].flatMap((title) => [title, title.normalize("NFD")]).join("|");
const LABEL = new RegExp(
  [
    `(?:^[-*] )?(?:\\*\\*|__)(${WORDS})(?: ?[:：?](?:\\*\\*|__)|(?:\\*\\*|__) ?[:：]|(?:\\*\\*|__)$)`,
    `^(?:[-*] )?(${WORDS}) ?[:：]`,
    `(?<=[.!] )(${WORDS})[:：]`,
    `^#{1,6} (${WORDS}) ?[:：?]? ?$`,
  ].join("|"),
  "gim",
);
/** A heading, or a bold label of the author's own after a blank line, starts a section that is none of ours. */
const OTHER_SECTION = /\n(?:#{2,6} |\n# |\n-{3,}\n+#|\n\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：]))/;

/** Finds the rule, why and how to apply in a note's whole text. */
export function readRuleForm(text: string): RuleForm {
  const bodyStart = readFrontmatter(text)?.bodyStart ?? 0;
  const masked = "\n".repeat(bodyStart) + maskCode(text.slice(bodyStart));
  const labels = [...masked.matchAll(LABEL)].flatMap((match) => {
    const title = match.slice(1).find(Boolean) ?? "";
    const known = KNOWN.get(title.normalize("NFC").toLowerCase());
    return known ? [{ ...known, title, label: match[0], labelStart: match.index }] : [];
  });

  const part = (label: Pick<RulePart, "label" | "title" | "labelStart">, limit = text.length): RulePart => {
    const from = label.labelStart + label.label.length;
    const region = masked.slice(from, limit);
    // A rule may itself begin with a bold label.
    const skipped = label.label ? 0 : Math.max(0, region.search(/\S/));
    const other = region.slice(skipped).search(OTHER_SECTION);
    const raw = text.slice(from, other === -1 ? limit : from + skipped + other);
    const value = raw.trim();
    const start = value ? from + raw.length - raw.trimStart().length : from;
    return {
      label: label.label,
      title: label.title,
      labelStart: label.labelStart,
      start,
      end: start + value.length,
      value,
    };
  };
  const labelled = (key: Labelled) => {
    const at = labels.findIndex((label) => label.key === key);
    return labels[at] ? part(labels[at], labels[at + 1]?.labelStart) : null;
  };

  const ruleEnd = labels[0]?.labelStart ?? text.length;
  // A title stays outside the rule, unless it is all the rule there is.
  const title = /^(?:\s*#{1,6} .*\n)+(?=\s*\S)/.exec(masked.slice(bodyStart, ruleEnd))?.[0] ?? "";
  const [why, howToApply] = [labelled("why"), labelled("howToApply")];
  const labelFor = (key: Labelled) =>
    labels[0]?.label.replace(labels[0].title, labels[0].language[key][0] ?? "") ?? ENGLISH_LABELS[key];
  return {
    rule: part({ label: "", title: "Rule", labelStart: bodyStart + title.length }, ruleEnd),
    why,
    howToApply,
    fits: labels.length === Number(why !== null) + Number(howToApply !== null),
    labels: { why: why?.label ?? labelFor("why"), howToApply: howToApply?.label ?? labelFor("howToApply") },
  };
}

/** Changes the given fields and no other byte. `fallback` labels are for a note that has none of its own. */
export function writeRuleForm(text: string, fields: Partial<RuleFields>, fallback = ENGLISH_LABELS): string {
  const form = readRuleForm(text);
  const labels = form.why || form.howToApply ? form.labels : fallback;
  const edits: (Span & { text: string })[] = [];

  const rule = fields.rule?.trim();
  if (rule !== undefined && rule !== form.rule.value) {
    const opensBody = !form.rule.value && form.rule.start > 0;
    const lead = opensBody ? (text[form.rule.start - 1] === "\n" ? "\n" : "\n\n") : "";
    edits.push({ ...form.rule, text: lead + rule });
  }
  for (const key of ["why", "howToApply"] as const) {
    const [value, part] = [fields[key]?.trim(), form[key]];
    if (value === undefined || value === (part?.value ?? "")) continue;
    const gap = labels[key].startsWith("#") ? "\n\n" : /^(?:[-*] |\d+\. |```)/.test(value) ? "\n" : " ";
    if (part && value) edits.push({ ...part, text: part.value ? value : gap + value });
    else if (part) {
      const start = Math.max(form.rule.end, text.slice(0, part.labelStart).trimEnd().length);
      edits.push({ start, end: part.end, text: "" });
    } else {
      const at = (key === "howToApply" && form.why ? form.why : form.rule).end;
      const touchesNext = !form.rule.value && !rule && at === form.howToApply?.labelStart;
      edits.push({ start: at, end: at, text: `\n\n${labels[key]}${gap}${value}${touchesNext ? "\n\n" : ""}` });
    }
  }
  // A first rule, and any labels added after it, end with a line break.
  if (rule && !form.rule.value) {
    edits.push({ ...form.rule, text: /[^\n]/.test(text.charAt(form.rule.end)) ? "\n\n" : "\n" });
  }
  // What is inserted at a place goes before what is removed from it.
  return replaceSpans(
    text,
    edits.sort((a, b) => a.end - b.end),
  );
}
