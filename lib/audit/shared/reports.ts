// A report gives what one review or audit found. Its title names the examination, and its opening says which one it was.
import type { Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";
import { bodyText } from "./note-kinds";

const SUBJECT_CHARS = 60;
const OPENING_CHARS = 250;

/** As the noun itself: an "audit log" or a "review queue" is part of a product. */
const EXAMINATION =
  /(?<!\.)\b(?:review|audit|analysis|scan|assessment|revis[aã]o|auditoria|an[aá]lise)(?: findings| results| report)?(?= *(?:$|[:;,.(—–\d])| -| (?:of|on|d[aeo]s?)\b)/i;
/** Words before it that make something else the subject: "Ports, as of the last audit". */
const OTHER_SUBJECT = /[,;(—–]| -+ |\b(?:after|at|as|from|in|on|since|ap[oó]s|desde|n[ao])\b/i;
const FINDINGS_OF = /\b(?:findings|issues|faults|problems|achados)(?: found)? (?:from|in|of|d[ao])\b/i;
const DAY_OR_MONTH =
  /\b20\d\d[-/ ][01]\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: \d\d?,)? ?20\d\d/i;
const PULL_REQUEST = /\b[PM]R[ #-]*\d/i;
const TALLY = /\b\d+ (?:critical|high|medium|blockers?|findings)\b/i;
/** What is drawn from reviews, or says how to do one, holds for the next. */
const STANDING =
  /\b(?:checklists?|checks|patterns?|recurring|standing|durable|lessons?|gotchas?|conventions?|standards|rules?|calibration|method|recipe|workflow|guide|how to|learnings|backlog|always|never|must|decisions?|accepted|padr[oõ]es|regras?|como|sempre|nunca)\b/i;

function isAboutExamination(title: string): boolean {
  const at = title.search(EXAMINATION);
  if (at === -1 || at > SUBJECT_CHARS) return false;
  const before = title.slice(0, at);
  return !OTHER_SUBJECT.test(before) || FINDINGS_OF.test(before);
}

export const isReport = memoize((note: Note): boolean => {
  const name = stemOf(note.path).replace(/[-_]/g, " ");
  const heading = /^# (.*)/m.exec(note.text.slice(0, 1000))?.[1] ?? "";
  const description = note.description ?? "";
  const titles = [name, heading, description];
  if (!titles.some(isAboutExamination)) return false;
  const summary = `${name}\n${heading}\n${description}`;
  if (STANDING.test(summary)) return false;
  const opening = `${summary}\n${bodyText(note).slice(0, OPENING_CHARS)}`;
  return DAY_OR_MONTH.test(opening) || PULL_REQUEST.test(summary) || TALLY.test(opening);
});
