import type { Rule } from "@/lib/audit/rule";
import { plural } from "@/lib/memory/text/words";

export const unclearDate: Rule = {
  id: "unclear-date",
  severity: "info",
  heading: (count) => `${plural(count, "note has", "notes have")} a date that cannot be trusted`,
  why: "The date decides when a note is due for review, and Claude sees it when it opens the note.",
  // The one warning that is not about a date belongs to bad-frontmatter.
  note: ({ file, warnings, shape }) => (shape === "none" ? [] : warnings.map((message) => ({ file, message }))),
};
