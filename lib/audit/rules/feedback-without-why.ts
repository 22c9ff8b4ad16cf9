import type { Rule } from "@/lib/audit/rule";
import { isEmpty } from "@/lib/audit/shared/note-kinds";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { plural } from "@/lib/memory/text/words";

/** Spares most notes the search for labels in every language. */
const USUAL = /\*\*Why:\*\* \S[\s\S]{1,3000}?\*\*How to apply:\*\*\s+\S/;

export const feedbackWithoutWhy: Rule = {
  id: "feedback-without-why",
  severity: "info",
  heading: (count) => `${plural(count, "rule lacks", "rules lack")} a why or a how`,
  why: "With the reason and the scope, Claude can judge a case that the rule does not name.",
  question: "Ask me why this rule exists and when it applies, then add both to the note.",
  note(note) {
    if (note.type !== "feedback" || USUAL.test(note.text) || isEmpty(note)) return [];
    const { why, howToApply } = readRuleForm(note.text);
    const missing = [why?.value ? [] : "why", howToApply?.value ? [] : "how to apply it"].flat();
    return missing.length ? [{ file: note.file, message: `The rule does not say ${missing.join(" or ")}.` }] : [];
  },
};
