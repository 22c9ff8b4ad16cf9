import { basename } from "node:path";
import { deleteFix } from "@/lib/audit/fixes";
import { likelyAlike } from "@/lib/audit/likely-alike";
import { bodyText } from "@/lib/audit/note-kinds";
import type { Report, Rule } from "@/lib/audit/rule";
import { entriesOf } from "@/lib/memory/index/entries";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, InstructionFile, Note } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { similarPairs } from "@/lib/memory/similarity";
import { plural } from "@/lib/memory/words";

const ALIKE = 0.7;
const SHORT_NOTE = 600;

type Passage = { text: string; note?: Note; source?: { file: string; line: number } };

/** What a note comes down to: a rule's first paragraph, or all of a short note. */
function gistOf(note: Note): string {
  const body = bodyText(note);
  if (note.type !== "feedback" && body.length > SHORT_NOTE) return "";
  return (
    body
      .slice(0, SHORT_NOTE)
      .replace(/^#.*\n+/, "")
      .split(note.type === "feedback" ? /\n\n|\n\*\*/ : /\n\*\*/)[0] ?? ""
  );
}

function check(folder: Folder, instructions: InstructionFile[]): Report[] {
  const passages: Passage[] = instructions
    .filter(({ realFile }) => !isInside(folder.path, realFile))
    .flatMap((source) =>
      entriesOf(source).flatMap(({ kind, text, line }) =>
        kind === "fact" ? { text, source: { file: source.file, line } } : [],
      ),
    );
  if (!passages.length) return [];
  const gists = folder.notes.map((note): Passage => ({ text: gistOf(note), note }));
  const accept = (a: Passage, b: Passage) => Boolean(a.source && b.note);
  const textOf = ({ text }: Passage) => text;
  const pairs = similarPairs(likelyAlike([...passages, ...gists], textOf), textOf, {
    threshold: ALIKE,
    fewestWords: 4,
    accept,
  });
  const reports = new Map<Note, Report>();
  for (const {
    a: { source },
    b: { note },
  } of pairs) {
    if (!source || !note || reports.has(note)) continue;
    const message = `Repeats line ${source.line} of ${basename(source.file)}, which already loads.`;
    reports.set(note, {
      file: note.file,
      key: source.file,
      message,
      other: source,
      fixes: [deleteFix(folder, note.path)],
    });
  }
  return [...reports.values()];
}

const checked = new WeakMap<Folder, { instructions: InstructionFile[]; reports: Report[] }>();

export const repeatsInstructions: Rule = {
  id: "repeats-instructions",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note repeats", "notes repeat")} an instruction file`,
  why: "Claude gets the instruction anyway. The note costs an entry, and stays behind when the instruction changes.",
  question: "Does the note add anything to the instruction, or contradict it? Say which of the two should change.",
  model: (model) =>
    model.folders.flatMap((folder) => {
      // Of a shared folder's projects, only the user's own instructions are sure to load in all.
      const project = folder.alsoUsedBy.length ? undefined : findProject(model, folder.projectId);
      const owner = project?.root ? project : model.configDirs.find(({ path }) => path === folder.configDir);
      if (!owner || !folder.notes.length) return [];
      const { instructions } = owner;
      if (checked.get(folder)?.instructions !== instructions) {
        checked.set(folder, { instructions, reports: check(folder, instructions) });
      }
      return checked.get(folder)?.reports ?? [];
    }),
};
