import { pairFixes } from "@/lib/audit/fixes";
import { likelyAlike } from "@/lib/audit/likely-alike";
import { bodyText, isMarkdown, originalOf } from "@/lib/audit/note-kinds";
import type { Report, Rule } from "@/lib/audit/rule";
import type { Folder, Note } from "@/lib/memory/model";
import { similarPairs } from "@/lib/memory/similarity";
import { plural } from "@/lib/memory/words";

const ALIKE = 0.7;
const FEWEST_WORDS = 6;
const SHORTEST_COPY = 20;
/** Word for word, the opening of a long note tells as much as all of it. */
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
  question: "Do these two say the same, or contradict each other? Propose one note that replaces both.",
  folder(folder) {
    const reports = new Map<Note, Report>();
    const byBody = new Map<string, Note>();
    for (const note of folder.notes) {
      // A link to another note is a second name for it, and deleting the "copy" could delete both.
      if (!isMarkdown(note) || note.realFile !== note.file || originalOf(folder, note)) continue;
      const body = bodyText(note);
      const first = byBody.get(body);
      if (first) reports.set(note, report(folder, first, note, `Has the same text as ${first.path}.`));
      else if (body.length >= SHORTEST_COPY) byBody.set(body, note);
    }
    const options = { threshold: ALIKE, fewestWords: FEWEST_WORDS };
    const opening = ([body]: [string, Note]) => body.slice(0, COMPARED_CHARS);
    for (const { a, b } of similarPairs(likelyAlike([...byBody], opening), opening, options)) {
      if (!reports.has(b[1])) reports.set(b[1], report(folder, a[1], b[1], `Says nearly the same as ${a[1].path}.`));
    }
    return [...reports.values()];
  },
};
