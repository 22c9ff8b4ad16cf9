import { basename } from "node:path";
import { deleteFix } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { bodyText } from "@/lib/audit/shared/note-kinds";
import type { Folder, InstructionFile, Note } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { compareStatements } from "@/lib/memory/similarity/compare";
import { similarPairs } from "@/lib/memory/similarity/pairs";
import { blocksIn, type Statement, sentencesOf, statementsIn } from "@/lib/memory/similarity/statements";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const ALIKE = 0.7;
const SHORT_NOTE = 600;
const SHORT_ASIDE = 200;
const WHY = /^\W*(?:why|por ?qu[eê])/i;

type Passage = { text: string; note?: Note; source?: { file: string; block: Statement } };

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

/** A note that goes on past its rule and its reason would lose something by being deleted. */
function saysMore(note: Note): boolean {
  const paragraphs = bodyText(note).split(/\n\n|\n(?=\*\*)/);
  const rest = paragraphs.filter((paragraph) => !WHY.test(paragraph));
  return rest.join("").length - gistOf(note).length > SHORT_ASIDE;
}

const passagesOf = memoize(({ file, text }: InstructionFile) =>
  blocksIn(text).map((block): Passage => ({ text: block.text, source: { file, block } })),
);

function check(folder: Folder, instructions: InstructionFile[]): Report[] {
  const passages = instructions.filter(({ realFile }) => !isInside(folder.path, realFile)).flatMap(passagesOf);
  if (!passages.length) return [];
  const gists = folder.notes.map((note): Passage => ({ text: gistOf(note), note }));
  const pairs = similarPairs([...passages, ...gists], ({ text }) => text, {
    threshold: ALIKE,
    fewestWords: 4,
    accept: (a, b) => Boolean(a.source && b.note),
  });
  const reports = new Map<Note, Report>();
  // A note that contradicts an instruction is a correction, also if it repeats another: deleting it would lose that.
  const corrections = new Set<Note>();
  for (const {
    a: { source },
    b: { note },
  } of pairs) {
    if (!source || !note) continue;
    const { file, block } = source;
    const { relation } = compareStatements(sentencesOf(block), statementsIn(note.text));
    if (relation === "may-contradict") corrections.add(note);
    // An instruction that sends Claude to the note sums it up on purpose.
    if (reports.has(note) || instructions.some(({ text }) => text.includes(`/${note.path}`))) continue;
    reports.set(note, {
      file: note.file,
      key: file,
      severity: saysMore(note) ? "info" : "warning",
      message: `Repeats line ${block.line} of ${basename(file)}, which already loads.`,
      other: { file, line: block.line },
      fixes: [deleteFix(folder, note.path)],
    });
  }
  return [...reports].flatMap(([note, report]) => (corrections.has(note) ? [] : report));
}

export const repeatsInstructions: Rule = {
  id: "repeats-instructions",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note repeats", "notes repeat")} an instruction file`,
  why: "Claude gets the instruction anyway. The note costs an entry, and stays behind when the instruction changes.",
  question: "Does the note add anything to the instruction? Say which of the two should change.",
  folder: (folder, { instructions }) => (folder.notes.length ? check(folder, instructions) : []),
};
