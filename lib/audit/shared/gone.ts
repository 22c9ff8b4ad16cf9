// What `gone-path` and `gone-name` share: which citations are worth a warning, and how one is worded.
import type { Fix, Proof } from "@/lib/audit/finding";
import type { Report } from "@/lib/audit/rule";
import { type Citation, isGone } from "@/lib/memory/citations";
import { maskFences } from "@/lib/memory/markdown/code-mask";
import type { Folder, Note, TextFile } from "@/lib/memory/model";
import { dayOf } from "@/lib/memory/text/dates";
import { shorten } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { isSessionLog } from "./logs";
import { isInOpening } from "./prose";
import { isReport } from "./reports";
import { isInDiary } from "./standing";
import { listSome } from "./wording";

const NEAR = 200;
const SENTENCE_END = /[.!?][*)]*\s|\n\s*(?:\n|[-*+|#>]|\d+\. |\w+:)/;

/** The note itself says that the thing is not there: no longer, or not yet. */
const SAID_ABSENT =
  /\b(?:remov(?:ed|al|id[oa]s?)|delet(?:ed|ion|ad[oa]s?)|renamed|moved|archived|movid[oa]s?|replaced|got rid of|substitu[ií]|dropped|retired|supersed|reverted|gone\b|eliminad|entfernt|supprimé|apagad|exclu[ií]d|renomead|antig[oa]|no longer|used to (?:be|live)|former|previously|(?:the|an) old\b|obsolete|deprecated|dead code|(?:not|n't|never) exist|(?:is|are|was|has) no\b|não (?:existe|há))|削除|廃止|旧|삭제|제거|폐기|删除|移除/i;
/** The words just before it: what is banned or replaced need not be there. */
const LEADS_TO_ABSENT =
  /(?:\b(?:(?:never|don't|do not|não|nunca) (?:add|put|commit|create|re-?add|reintroduce|use|call|adicion\w+|coloq\w+|cri\w+|usar|chame)|replac(?:es|ing):?\**|instead of|em vez de)(?: (?:an?|the|[oa]|uma?))? )[`*]*$/i;
const LIST_OF_ABSENT = /^#+ \W*(?:removed|deleted|retired|obsolete|deprecated|removid[oa]s?)\b/i;
/** With no commit for proof, a hint that it is planned, made up or somewhere else is enough. */
const MAY_BE_ELSEWHERE =
  /→|->|\b(?:remov|delet|renam|replac|create\b|creating|be created|criar|planned|will |would |old |(?:never|don't|do not) write|(?<!\b(?:the|this|our) )repo(?:sitory)?\b(?! (?:class|pattern|layer))|repositório|package\b|pacote|upstream|e\.g|example|exemplo|branch|gitignore)/i;

/** The sentence reports what once happened, and stays true whatever became of the code. */
const TELLS_OF_THE_PAST =
  /\bPR\b|#\d{2,}|\b(?:was|were|had|fixed|legacy|foi|foram|era)\b|(?:^\W*|[—–] )(?:added|updated|created|new:)|20\d\d-\d\d-\d\d/i;
const LIST_OF_CHANGES = /^#+ (?:files? (?:changed|modified|created|touched|reviewed)|changed files|changes made)/i;
/** A reason, an example or an origin shows where a lesson came from, and the lesson outlives it. */
const ILLUSTRATES =
  /^\W*(?:why|first seen|examples?|por ?qu[eê]|exemplos?)\W*:|\b(?:like|such as|e\.g\.|for example|(?:promoted|ported|migrated) from),? [`*]*$/i;
const DATED_NAME = /20\d\d[-_]?[01]\d[-_]?[0-3]\d/;
/** With no directory, a document's name is as often one that each run or task writes afresh. */
const BARE_DOCUMENT = /^[^/]+\.md$/;
/** A heading such as "Cart review (March 2026)" or "Cart totals (fixed)" says which day's code it describes. */
const REPORT =
  /^(?=.*\b20\d\d\b)#+ .*\b(?:review|analysis|audit|investigation|findings|report)\b|^#+ .*\b(?:historical\b|resolved\b|(?:fixed|completed|shipped)\W*$)/i;
const LABEL = /^(?:\*\*[^*\n]{1,40}\*\*|#+ .*)/gm;
const REASON = /^\W*why\W*$/i;

const ADVICE = /^\W*(?:how to apply|como aplicar)/i;
const DIRECTS = /\b(?:use|run|call|always|never|must|should|lives?|usar?|rode|chame|sempre|nunca|deve|fica)\b/i;
const BLOCK_START = /\n\s*(?:\n|[-*+|#>]|\d+\. )/;
/** Room for a short label or a few words before the subject. */
const SUBJECT_CHARS = 50;

/** The words of its sentence, with no code in them: `deletedAt` says nothing of a deletion. */
function wordsAround(text: string, { start, end }: Citation): string {
  const before =
    text
      .slice(Math.max(0, start - NEAR), start)
      .split(SENTENCE_END)
      .at(-1) ?? "";
  const after = text.slice(end, end + NEAR).split(SENTENCE_END)[0] ?? "";
  return `${before}…${after}`.replace(/`[^`\s]*`/g, "…");
}

/** Each heading that the citation stands in or under, outermost first. */
function headingsOver(text: string, { start }: Citation): string[] {
  const lineEnd = text.indexOf("\n", start);
  let open: string[] = [];
  for (const heading of maskFences(text.slice(0, lineEnd === -1 ? undefined : lineEnd)).match(/^#+ .*/gm) ?? []) {
    open = [...open.filter((outer) => outer.indexOf(" ") < heading.indexOf(" ")), heading];
  }
  return open;
}

const lineBefore = (text: string, { start }: Citation) => text.slice(text.lastIndexOf("\n", start) + 1, start);

function isExplained(text: string, citation: Citation): boolean {
  const before = lineBefore(text, citation);
  const isStruckOut = before.split("~~").length % 2 === 0;
  if (isStruckOut || LEADS_TO_ABSENT.test(before.slice(-NEAR))) return true;
  if (headingsOver(text, citation).some((heading) => LIST_OF_ABSENT.test(heading))) return true;
  const words = wordsAround(text, citation);
  const isOldSide = /^`? ?(?:→|->)/.test(text.slice(citation.end, citation.end + 4));
  return isOldSide || SAID_ABSENT.test(words) || (citation.unexplained === true && MAY_BE_ELSEWHERE.test(words));
}

/** The citations that put a file in doubt. What it says once to be absent, it knows throughout. */
export function doubtedIn({ text }: TextFile, citations: Citation[]): Citation[] {
  const missing = citations.filter((citation) => isGone(citation) || citation.unexplained);
  const explained = new Set(missing.filter((citation) => isExplained(text, citation)).map((citation) => citation.text));
  return missing.filter((citation) => !explained.has(citation.text));
}

/** What stands under a label, such as "**Why:**", goes on until the next label or heading. */
const labelOver = (text: string, { start }: Citation) => text.slice(0, start).match(LABEL)?.at(-1) ?? "";

/** A log tells how things were on its day, so it is not wrong when they change. */
function isHistory(folder: Folder, file: TextFile, citation: Citation): boolean {
  const { text } = file;
  const headings = headingsOver(text, citation);
  if (headings.some((heading) => LIST_OF_CHANGES.test(heading) || REPORT.test(heading))) return true;
  if (ILLUSTRATES.test(lineBefore(text, citation)) || REASON.test(labelOver(text, citation))) return true;
  if (TELLS_OF_THE_PAST.test(wordsAround(text, citation))) return true;
  if (file === folder.index) return isInDiary(folder, citation.line);
  const note = file as Note;
  // A report that is filed as feedback is no log, yet it too describes the code of its day.
  return DATED_NAME.test(note.path) || isSessionLog(folder, note) || isReport(note);
}

/** A note teaches with what it opens on, with the subject of a paragraph or item, and with what it says to use. */
function isTaught(text: string, citation: Citation): boolean {
  const lead = text.slice(0, citation.start).split(BLOCK_START).at(-1) ?? "";
  if (isInOpening(citation.start) || lead.length < SUBJECT_CHARS) return true;
  return ADVICE.test(labelOver(text, citation)) || DIRECTS.test(wordsAround(text, citation));
}

/** The citations that the file would mislead with. One passing mention leaves the rest of a note standing. */
function standingIn(folder: Folder, file: TextFile, doubted: Citation[]): Citation[] {
  const standing = doubted.filter(
    (citation) => !BARE_DOCUMENT.test(citation.text) && !isHistory(folder, file, citation),
  );
  // An index always loads, and a moved path is put right in one click.
  if (file === folder.index || standing.length > 1) return standing;
  return standing.filter((citation) => citation.state === "moved" || isTaught(file.text, citation));
}

function proofOf({ text, commits: [commit], movedTo }: Citation): Proof[] {
  return commit ? [{ cited: text, commit: commit.id, subject: commit.subject, dateMs: commit.dateMs, movedTo }] : [];
}

const nameOf = ({ kind, text }: Citation) => (kind === "script" ? `the script ${text}` : text);

function messageOf(first: Citation, all: Citation[]): string {
  const [commit] = first.commits;
  if (!commit)
    return `Cites ${listSome(all.map(nameOf))}, which ${all.length > 1 ? "are" : "is"} not in the repository.`;
  const what = first.movedTo ? `moved to ${first.movedTo}` : "removed";
  const others = all.filter((citation) => citation !== first).map(nameOf);
  const proof = `${commit.id.slice(0, 7)} ${what} on ${dayOf(commit.dateMs)} (“${shorten(commit.subject, 72)}”)`;
  return `Cites ${nameOf(first)}, which commit ${proof}.${others.length ? ` Also gone: ${listSome(others)}.` : ""}`;
}

/** One report for all of a file's doubted citations, if it has any. */
export function goneReports(folder: Folder, file: TextFile, doubted: Citation[], fixes: Fix[] = []): Report[] {
  const standing = standingIn(folder, file, doubted);
  const distinct = [...groupBy([...standing, ...doubted], ({ text }) => text).values()].map(([first]) => first);
  const first = distinct.find(isGone) ?? distinct[0];
  if (!first) return [];
  const evidence = distinct.flatMap(proofOf);
  const key = distinct.map(({ text }) => text).join(" ");
  const report: Report = { file: file.file, line: first.line, message: messageOf(first, distinct), key, fixes };
  if (evidence.length) report.evidence = evidence;
  if (!standing.length) report.severity = "info";
  return [report];
}
