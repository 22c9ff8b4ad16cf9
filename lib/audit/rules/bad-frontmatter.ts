import type { Fix } from "@/lib/audit/finding";
import type { Rule } from "@/lib/audit/rule";
import { isMarkdown } from "@/lib/audit/shared/note-kinds";
import { listSome, quote } from "@/lib/audit/shared/wording";
import { repairFrontmatter } from "@/lib/changes/notes/repair-frontmatter";
import { clientFields } from "@/lib/memory/client/client-fields";
import type { Note } from "@/lib/memory/model";
import { findFields, isUnclosed, readFrontmatter } from "@/lib/memory/note/frontmatter";
import { lineAt } from "@/lib/memory/text/text";
import { oneLine, plural } from "@/lib/memory/text/words";

const KEYS = ["description", "name", "type"] as const;

/** The fields that the client reads differently from what the note's author meant. */
function misread(note: Note, text: string) {
  const read = clientFields(text);
  const comparable = (value: string | null) => oneLine(value ?? "").toLowerCase();
  const differs = (key: (typeof KEYS)[number]) =>
    read[key] !== note[key] && comparable(read[key]) !== comparable(note[key]);
  return KEYS.filter((key) => note[key] && differs(key)).map((key) => ({
    key,
    read: read[key],
  }));
}

/** A long value that keeps its greater part still says what the note is about. */
const losesLittle = (read: string, meant: string) =>
  read.length > 24 && meant.startsWith(read) && read.length * 2 > meant.length;

function describe(note: Note, faults: ReturnType<typeof misread>): string {
  if (/^\s/.test(note.text)) return "A blank line comes before the frontmatter, so Claude reads none of it.";
  const cut = faults.find(({ read }) => read);
  if (cut) {
    const read = cut.read ?? "";
    const meant = note[cut.key] ?? "";
    return meant.startsWith(read)
      ? `Claude reads only the start of the ${cut.key}, and loses ${quote(meant.slice(read.length))}.`
      : `Claude reads the ${cut.key} as ${quote(read)}, not ${quote(meant)}.`;
  }
  return `Claude cannot read the ${listSome(faults.map(({ key }) => key))} in the frontmatter.`;
}

export const badFrontmatter: Rule = {
  id: "bad-frontmatter",
  severity: "warning",
  heading: (count) => `${plural(count, "note has", "notes have")} frontmatter that Claude misreads`,
  why: "Claude picks notes by their name and description, and reads those as YAML.",
  note(note) {
    const { file, text, path } = note;
    if (!isMarkdown(note)) return [];
    if (note.shape === "none") {
      return isUnclosed(text)
        ? [{ file, line: 1, message: "The frontmatter has no closing ---, so Claude reads none of it." }]
        : [];
    }
    const faults = misread(note, text);
    if (!faults[0]) return [];
    const repair: Fix = {
      kind: "repair",
      label: "Repair the frontmatter",
      apply(plan) {
        plan.edit(file, repairFrontmatter);
        return `Repair the frontmatter of ${path}`;
      },
    };
    const line = lineAt(text, findFields(readFrontmatter(text), faults[0].key)[0]?.start ?? 0);
    const fixes = misread(note, repairFrontmatter(text)).length ? [] : [repair];
    const severity = faults.every(({ key, read }) => losesLittle(read ?? "", note[key] ?? "")) ? "info" : "warning";
    return [{ file, line, key: "", severity, message: describe(note, faults), fixes }];
  },
};
