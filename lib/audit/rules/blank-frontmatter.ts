import type { Fix } from "@/lib/audit/finding";
import type { Rule } from "@/lib/audit/rule";
import { isEmpty, isMarkdown } from "@/lib/audit/shared/note-kinds";
import { listSome } from "@/lib/audit/shared/wording";
import type { Note } from "@/lib/memory/model";
import { findFields, readFrontmatter } from "@/lib/memory/note/frontmatter";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { readFormFields } from "@/lib/memory/note/note-edit";
import { lineAt } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";

const KEYS = ["name", "description", "type"] as const;
type Key = (typeof KEYS)[number];

function restoreFix({ file, path }: Note, lost: Key[], pastTexts: Iterable<string>): Fix[] {
  for (const past of pastTexts) {
    const fields = readFormFields(past);
    if (!fields.name) continue;
    const apply: Fix["apply"] = (plan) => {
      plan.edit(file, (text) => lost.reduce((edited, key) => setField(edited, key, fields[key]), text));
      return `Restore the frontmatter of ${path}`;
    };
    return [{ kind: "choice", label: "Restore the fields from history", apply }];
  }
  return [];
}

export const blankFrontmatter: Rule = {
  id: "blank-frontmatter",
  severity: "warning",
  heading: (count) => `${plural(count, "note has", "notes have")} frontmatter that was blanked`,
  why: "Claude picks notes by their name and description, and uses them by their type.",
  question: "Give this note a name, a one-line description and a type that fit what it says.",
  file(note, { pastTexts }) {
    if (!("type" in note) || note.name || note.shape === "none" || !isMarkdown(note)) return [];
    const [blank] = findFields(readFrontmatter(note.text), "name");
    if (!blank || isEmpty(note)) return [];
    const lost = KEYS.filter((key) => !note[key]);
    return [
      {
        file: note.file,
        line: lineAt(note.text, blank.start),
        key: "",
        severity: note.description ? "info" : "warning",
        message: `Its ${listSome(lost)} ${lost.length > 1 ? "are" : "is"} blank.`,
        fixes: restoreFix(note, lost, pastTexts?.(note) ?? []),
      },
    ];
  },
};
