import type { Fix } from "@/lib/audit/finding";
import type { FolderContext, Report, Rule } from "@/lib/audit/rule";
import {
  factSources,
  instructionSources,
  mayBeOlder,
  noteSource,
  type Source,
  writtenMsOf,
} from "@/lib/audit/shared/sources";
import { isCurrent } from "@/lib/audit/shared/standing";
import { quoteSentence } from "@/lib/audit/shared/wording";
import { deleteNotes } from "@/lib/changes/notes/delete-notes";
import { removeEntryLines } from "@/lib/changes/review/cards";
import { LIMITS } from "@/lib/memory/limits";
import { type Folder, mostImportantFirst } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { type Contradicting, findContradictions } from "@/lib/memory/similarity/compare";
import { type Statement, sentencesOf, statementsIn } from "@/lib/memory/similarity/statements";
import { DAY_MS, dayOf } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MOST_NOTES = 2000;
const MOST_PARTNERS = 3;
const OPENING_CHARS = 2000;
const LONGEST_RULE = 200;
/** The first sentences of a note are its point. Later ones count only if they are worded as a rule. */
const LEADING = 3;
const WORDED_AS_RULE =
  /\b(?:always|never|must|should|do not|don['’]t|avoid|prefer|uses?|ask|asking|sempre|nunca|jamais|deve|não|evite|prefira|usar?|pergunt\w+)\b/i;
/** A reason tells what went wrong, often in the very words of the opposite rule. */
const REASON =
  /^\W*(?:why|por ?qu[eê]|motivo|reason|wrong|bad|before|antes|errado)\b[^:\n]{0,20}:|^\W*why\W*$|^[❌✗]/iu;
/** A field that names no subject. It is about its own document, or else about the heading above it. */
const STAMP =
  /^\W*(?:version|vers[aã]o|revision|status|date|data|created|(?:last )?(?:updated|modified|reviewed)|[uú]ltima atualiza[cç][aã]o)\W*:/i;

const statementsOf = memoize((source: Source): Statement[] => {
  const isShort = ({ text }: Statement) => text.length <= LONGEST_RULE && !/^\||[?:]\W*$/.test(text);
  if (source.kind !== "note") return sentencesOf(source.block).filter(isShort);
  const { file } = source;
  let reasonLine = 0;
  return statementsIn(file.text.slice(0, OPENING_CHARS)).filter((statement, at) => {
    if (REASON.test(statement.text) || statement.under.some((above) => REASON.test(above))) reasonLine = statement.line;
    if (statement.line === reasonLine || !isShort(statement)) return false;
    return at < LEADING || WORDED_AS_RULE.test(statement.text);
  });
});

interface Side {
  source: Source;
  statement: Statement;
}

const writtenMs = ({ source }: Side) => writtenMsOf(source.file);
const nameOf = ({ source, statement }: Side) =>
  source.kind === "note" ? source.file.path : `line ${statement.line} of ${baseName(source.file.file)}`;

/** "Port 3000" under one heading and "Port 4000" under another are about two things, whatever the words say. */
function areApart({ kind, a, b, proof }: Contradicting<Source>): boolean {
  const [first, second] = proof.map(({ under }) => under.at(-1));
  if (proof.some(({ text }) => STAMP.test(text))) return first === undefined || first !== second;
  if (first === second) return false;
  return a.file === b.file && (kind === "value" || proof.some(({ under }) => under.at(-1)?.includes(":") ?? false));
}

/** Keeping one side removes the other: a note whole, a fact only if it says nothing else, an instruction never. */
function keepFix(folder: Folder, kept: Side, { source, statement }: Side): Fix[] {
  const keeps = kept.source.file.file;
  const changes = source.file.file;
  if (source.kind === "note") {
    const { path } = source.file;
    const label = `Keep this, delete ${path}`;
    return [{ kind: "choice", label, keeps, changes, apply: (plan) => deleteNotes(plan, folder, [path]) }];
  }
  const isAlone = source.kind === "fact" && source.entry.line === source.block.line;
  if (!isAlone || statement.text !== source.block.text) return [];
  const lines = { line: statement.line, endLine: statement.line + statement.text.split("\n").length - 1 };
  const keepsLine = kept.statement.line;
  const apply: Fix["apply"] = (plan) => {
    removeEntryLines(plan, changes, [lines]);
    return `Remove a fact from the index of ${folder.name}`;
  };
  return [{ kind: "choice", label: `Keep this, remove line ${statement.line}`, keeps, keepsLine, changes, apply }];
}

function whichIsNewer(own: Side, other: Side): string {
  const gap = writtenMs(own) - writtenMs(other);
  if (Math.abs(gap) < DAY_MS / 24) return "";
  const newer = gap > 0 ? own : other;
  if (mayBeOlder(newer.source.file)) return "";
  // An index or instruction file has one date for all its lines.
  const subject = newer.source.kind === "note" ? newer.source.file.path : baseName(newer.source.file.file);
  return ` ${subject} is newer (${dayOf(writtenMs(newer))}).`;
}

function report(folder: Folder, { a, b, proof }: Contradicting<Source>): Report {
  const first = { source: a, statement: proof[0] };
  const second = { source: b, statement: proof[1] };
  // The finding stands on memory, and of two notes on the older, which is the likelier to be wrong.
  const isOnFirst = a.kind === "note" && writtenMs(first) < writtenMs(second);
  const own = isOnFirst ? first : second;
  const other = isOnFirst ? second : first;
  const says = (side: Side) => quoteSentence(side.statement.text);
  return {
    file: own.source.file.file,
    line: own.statement.line,
    key: `${other.source.file.file} ${own.statement.text}`,
    message: `Says ${says(own)}, but ${nameOf(other)} says ${says(other)}.${whichIsNewer(own, other)}`,
    other: { file: other.source.file.file, line: other.statement.line },
    fixes: [...keepFix(folder, other, own), ...keepFix(folder, own, other)],
  };
}

function check(folder: Folder, { instructions }: FolderContext): Report[] {
  const notes = folder.notes.length > MOST_NOTES ? folder.notes.toSorted(mostImportantFirst) : folder.notes;
  const current = notes.slice(0, MOST_NOTES).filter((note) => isCurrent(folder, note));
  const memory = [...factSources(folder), ...current.map(noteSource)];
  if (!memory.length) return [];
  const sources = [...instructionSources(folder, instructions), ...memory];
  // One instruction file may overrule another on purpose.
  const found = findContradictions(sources, statementsOf, (_, b) => b.kind !== "instruction");
  const reported = new Map<Source, Set<Source>>();
  const reports: Report[] = [];
  for (const pair of found) {
    const partners = reported.get(pair.b) ?? new Set();
    if (partners.has(pair.a) || partners.size === MOST_PARTNERS || areApart(pair)) continue;
    reported.set(pair.b, partners.add(pair.a));
    if (reports.push(report(folder, pair)) === LIMITS.findingsPerFile) break;
  }
  return reports;
}

export const contradiction: Rule = {
  id: "contradiction",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "memory", "memories")} may contradict another, or an instruction`,
  why: "Claude is told both, and which one it follows is chance.",
  question: "Which of the two holds today? Correct the other, or say when each applies.",
  folder: check,
};
