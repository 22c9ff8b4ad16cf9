import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { isMarkdown } from "@/lib/audit/shared/note-kinds";
import { quote } from "@/lib/audit/shared/wording";
import { isNoteType, NOTE_TYPES, type Note } from "@/lib/memory/model";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";

/** This many notes of one type are a convention of the folder. */
const ON_PURPOSE = 3;

function report({ file, path, type }: Note): Report {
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
  return { file, message: `Its type is ${quote(type ?? "")}.`, fixes };
}

export const unknownType: Rule = {
  id: "unknown-type",
  severity: "info",
  heading: (count) => `${plural(count, "note has", "notes have")} a type that Claude does not know`,
  why: "Claude's instructions say how to use four types: user, feedback, project and reference.",
  folder({ notes }) {
    const unknown = notes.filter((note) => note.type && !isNoteType(note.type) && isMarkdown(note));
    return [...groupBy(unknown, ({ type }) => type).values()]
      .filter(({ length }) => length < ON_PURPOSE)
      .flat()
      .map(report);
  },
};
