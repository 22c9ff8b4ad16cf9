import { pairFixes } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { bodyText, isMarkdown, originalOf } from "@/lib/audit/shared/note-kinds";
import type { Folder, Note } from "@/lib/memory/model";
import { compare } from "@/lib/memory/similarity/compare";
import { similarPairs } from "@/lib/memory/similarity/pairs";
import { plural } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";

const ALIKE = 0.7;
const FEWEST_WORDS = 6;
const SHORTEST_COPY = 20;
/** Notes that begin alike are then compared whole. */
const COMPARED_CHARS = 1000;

function report(folder: Folder, first: Note, second: Note, message: string): Report {
  const fixes = [...pairFixes(folder, first.path, second.path), ...pairFixes(folder, second.path, first.path)];
  return { file: second.file, key: first.path, message, other: { file: first.file }, fixes };
}

export const duplicateNote: Rule = {
  id: "duplicate-note",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note repeats", "notes repeat")} another`,
  why: "Claude updates one copy and later reads the other, so in time they disagree.",
  question: "Do these two say the same? Propose one note that replaces both.",
  folder(folder) {
    // A link to another note is a second name for it, and deleting the "copy" could delete both.
    const bodies = folder.notes
      .filter((note) => isMarkdown(note) && note.realFile === note.file && !originalOf(folder, note))
      .map((note) => ({ note, body: bodyText(note) }))
      .filter(({ body }) => body.length >= SHORTEST_COPY);
    const reports = new Map<Note, Report>();
    // By length first, because keying on a text means reading all of it.
    for (const sameLength of groupBy(bodies, ({ body }) => body.length).values()) {
      for (const [first, ...copies] of sameLength.length > 1 ? groupBy(sameLength, ({ body }) => body).values() : []) {
        for (const { note } of copies)
          reports.set(note, report(folder, first.note, note, `Has the same text as ${first.note.path}.`));
      }
    }
    const distinct = bodies.filter(({ note }) => !reports.has(note));
    const options = { threshold: ALIKE, fewestWords: FEWEST_WORDS };
    const opening = ({ body }: { body: string }) => body.slice(0, COMPARED_CHARS);
    for (const { a, b } of similarPairs(distinct, opening, options)) {
      if (reports.has(b.note)) continue;
      const { relation, overlap } = compare(a.body, b.body);
      if (relation === "may-contradict") continue;
      const message = overlap >= ALIKE ? `Says nearly the same as ${a.note.path}.` : `Repeats part of ${a.note.path}.`;
      reports.set(b.note, report(folder, a.note, b.note, message));
    }
    return [...reports.values()];
  },
};
