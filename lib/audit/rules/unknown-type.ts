import type { Fix } from "@/lib/audit/finding";
import type { Rule } from "@/lib/audit/rule";
import { isMarkdown } from "@/lib/audit/shared/note-kinds";
import { quote } from "@/lib/audit/shared/wording";
import { isNoteType, NOTE_TYPES } from "@/lib/memory/model";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { plural } from "@/lib/memory/text/words";

export const unknownType: Rule = {
  id: "unknown-type",
  severity: "info",
  heading: (count) => `${plural(count, "note has", "notes have")} a type that Claude does not know`,
  why: "Claude's instructions say how to use four types: user, feedback, project and reference.",
  note(note) {
    const { file, path, type } = note;
    if (!type || isNoteType(type) || !isMarkdown(note)) return [];
    const fixes = NOTE_TYPES.map(
      (known): Fix => ({
        kind: "choice",
        label: `Make it ${known}`,
        apply(plan) {
          plan.edit(file, (text) => setField(text, "type", known));
          return `Make ${path} a ${known} note`;
        },
      }),
    );
    return [{ file, message: `Its type is ${quote(type)}.`, fixes }];
  },
};
