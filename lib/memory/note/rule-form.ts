import { maskCode } from "@/lib/memory/markdown/code-mask";
import type { Span } from "@/lib/memory/text/text";
import { readFrontmatter } from "./frontmatter";
import { findLabels, type Labelled, labelLike, type RuleLabels } from "./rule-labels";

export interface RuleFields {
  rule: string;
  why: string;
  howToApply: string;
}

/** `start` and `end` enclose the text after the label. */
export interface RulePart extends Span {
  value: string;
  /** The label as written, markup included. */
  label: string;
  /** Its words alone, such as "Por quê". */
  title: string;
  labelStart: number;
  /** Under a label that is a list item: what the value's further lines start with. `value` is without it. */
  indent: string;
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

type Label = Pick<RulePart, "label" | "title" | "labelStart">;

/** A heading, a line across, a bold label of the author's own or a list of related notes is no part of a field. */
const OTHER_SECTION =
  /\n(?:#{2,6} |\n# |\n-{3,} *(?:\n|$)|\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：])|\n(?:Related|See also)[\w ]{0,12}:)/;
const RULE_LABEL = /^(?:\*\*(?:Rule|Regra|Regla|Règle)(?::\*\*|\*\*:)|#{1,6} (?:Rule|Regra|Regla|Règle):? *$)/im;

/** Holds together a value that would not read back as one field, such as one with a heading in it. */
export const enclose = (value: string) => `<!-- field -->\n${value}\n<!-- end of field -->`;
const ENCLOSED = /<!-- field -->\n((?:(?!<!-- field -->)[\s\S])*?)\n[ \t]*<!-- end of field -->/g;

/** The spaces that put a line inside the list item which this label opens. Empty for any other label. */
export const indentUnder = (label: string) => " ".repeat(/^ *(?:[-*+]|\d\.) /.exec(label)?.[0].length ?? 0);

/** A list item ends at the next item, or at a paragraph, that is not indented under it. */
function endOfItem(indent: string): string {
  const outside = ` {0,${indent.length - 1}}`;
  return `\\n${outside}(?:[-*+]|\\d+[.)]) |\\n[ \\t]*\\n${outside}\\S`;
}

/** Finds the rule, why and how to apply in a note's whole text. */
export function readRuleForm(text: string): RuleForm {
  const bodyStart = readFrontmatter(text)?.bodyStart ?? 0;
  const body = text.slice(bodyStart).replace(ENCLOSED, (field) => "\0".repeat(field.length));
  const masked = "\n".repeat(bodyStart) + maskCode(body);
  const labels = findLabels(masked);
  const fits = labels.length === new Set(labels.map(({ key }) => key)).size;

  const part = ({ label, title, labelStart }: Label, limit = text.length, boundary = OTHER_SECTION): RulePart => {
    const from = labelStart + label.length;
    const region = masked.slice(from, limit);
    const itemIndent = indentUnder(label);
    // A field may itself begin with a bold label.
    const opening = !label ? /^\s*/ : label.startsWith("#") ? /^\s*\*/ : /^[ \t]*\n?\*(?! )/;
    const skipped = opening.exec(region)?.[0].length ?? 0;
    const other = region.slice(skipped).search(itemIndent ? `${boundary.source}|${endOfItem(itemIndent)}` : boundary);
    const raw = text.slice(from, other === -1 ? limit : from + skipped + other);
    const written = raw.trim();
    const start = written ? from + raw.length - raw.trimStart().length : from;
    const ownIndent = /\n([ \t]+)$/.exec(text.slice(from, start))?.[1];
    const indent = itemIndent && (ownIndent ?? itemIndent);
    const value = written.replaceAll(`\n${indent}`, "\n").replace(ENCLOSED, "$1");
    return { label, title, labelStart, start, end: start + written.length, indent, value };
  };
  const labelled = (key: Labelled) => {
    const at = labels.findIndex((label) => label.key === key);
    // Where a note holds several rules, the next paragraph may be the next rule.
    const boundary = fits ? OTHER_SECTION : new RegExp(`${OTHER_SECTION.source}|(?<=\\S) *\\n\\n`);
    return labels[at] ? part(labels[at], labels[at + 1]?.labelStart, boundary) : null;
  };

  const ruleEnd = labels[0]?.labelStart ?? text.length;
  const why = labelled("why");
  const howToApply = labelled("howToApply");
  return {
    rule: part(ruleLabel(masked.slice(0, ruleEnd), bodyStart), ruleEnd),
    why,
    howToApply,
    fits,
    labels: {
      why: why?.label ?? labelLike(labels[0], "why"),
      howToApply: howToApply?.label ?? labelLike(labels[0], "howToApply"),
    },
  };
}

/** Where the rule begins: at its own label, else at the top. A title stays outside, unless it is all there is. */
function ruleLabel(masked: string, bodyStart: number): Label {
  const own = RULE_LABEL.exec(masked);
  const title = /^(?:\s*#{1,6} .*\n){1,20}(?=\s*\S)/.exec(masked.slice(bodyStart))?.[0] ?? "";
  const top = bodyStart + title.length;
  const isOwn = own && (own.index < top || !masked.slice(top, own.index).trim() || title.trim());
  return { title: "Rule", ...(isOwn ? { label: own[0], labelStart: own.index } : { label: "", labelStart: top }) };
}
