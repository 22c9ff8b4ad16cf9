import type { Rule } from "@/lib/audit/rule";
import { findPhrases } from "@/lib/audit/shared/prose";
import { quote } from "@/lib/audit/shared/wording";
import type { Note } from "@/lib/memory/model";
import { DAY_MS, dayOf, parseDate } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MONTH = "(?:jan|fe[bv]|mar|a[pb]r|ma[iy]|ju[nl]|aug|ago|se[pt]|o[cu]t|nov|de[cz])[a-zç]{0,6}\\.?";
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
/** A month or a quarter counts only with its year: alone it comes round again. */
const PERIOD = `(?:${MONTH}|Q[1-4]) (?:de |of )?\\d{4}`;
const DATE = `${PERIOD}|\\d{4}[-/]\\d\\d[-/]\\d\\d|\\d\\d?/\\d\\d?/\\d{4}|\\d\\d/\\d\\d(?!/)|(?:${MONTH} ${DAY}|${DAY} (?:de )?${MONTH})(?:,? (?:de )?\\d{4})?`;
/** These name a deadline whenever they were written... */
const SURE = `deadline|due(?= (?:on|by|date:|date is|[a-z]{3,6}day)|[ :*]+(?:\\d|${MONTH} ))|prazo|data[ -]limite|vence`;
/** ...and these only while the date still lay ahead. */
const AHEAD =
  "by|until|before|freezes?|scheduled|planned|target|launch(?:es)?|ships?|expires|expira|marcad[oa]|até|antes de|entrega|previst[oa]|agendad[oa]";
/** After those, only small words may come before the date: "before the upgrade (2031-04-05)" is no deadline. */
const LINKING =
  "(?:[ :*,]{1,4}(?:the|on|for|is|date|starts|begins|end of|o|fim de|final de|dia|em|para|[a-z]{3,6}day)){0,3}(?:(?<=day) \\(|[ :*,]{1,4})";
/** A few words lead to the date, or more if they end as a label does: "Deadline for phase 2 is". */
const GAP =
  "[^.;\\n\\0\\d]{1,30}?(?<!(?:from|since|desde) )| (?:for|of|d[aeo]|para) (?:[^.;\\n\\0]|\\.\\d){1,70}?(?::\\**| is| é) ";
const DEADLINE = new RegExp(
  `\\b(?:(?:(${SURE})(?=[\\s:*])(?:${GAP})|(?:${AHEAD})${LINKING})\\b(${DATE})(?!\\d)|(\\d{4}-\\d\\d-\\d\\d) deadline\\b)`,
  "gi",
);
const SETTLED =
  /✅|\[x\]|(?<!\b(?:be|ser|estar) )\b(?:was|were|met|missed|passed|done|shipped|completed|closed|merged|foi|era|cumprido|concluíd[oa]|entregue)\b/i;
const PORTUGUESE = /^(?:prazo|data|vence|expira|marcad|até|antes|entrega|previst|agendad)/i;

/** Portuguese puts the day first, so there 05/09 is not ambiguous. */
const spelledOut = (written: string) =>
  written.replace(/^(\d\d?)\/(0?[1-9]|1[0-2])(?:\/|$)/, (_, day, month) => `${day} ${MONTHS[month - 1]} `).trim();

function lastDayOf(period: string): number | null {
  const [, quarter, month, year] = /^(?:Q(\d)|(\D+?)) (?:de |of )?(\d{4})$/i.exec(period) ?? [];
  const start = year && parseDate(`1 ${month ?? MONTHS[Number(quarter) * 3 - 1]} ${year}`);
  return start ? Date.UTC(Number(year), new Date(start).getUTCMonth() + 1, 0) : null;
}

/** A date with no year is the first such day from about when the note was written. */
function readDate(written: string, writtenAt: number): number | null {
  if (/\d{4}/.test(written)) return parseDate(written) ?? lastDayOf(written);
  const year = new Date(writtenAt).getUTCFullYear();
  const dates = [year - 1, year, year + 1].map((candidate) => parseDate(`${written} ${candidate}`));
  return dates.find((date) => date !== null && date > writtenAt - 60 * DAY_MS) ?? null;
}

/** Every date has a digit, and lines that have one are found many times faster than the pattern is tried. */
function mayNameDeadline(text: string): boolean {
  for (const { index } of text.matchAll(/\d[^\n]*/g)) {
    const end = text.indexOf("\n", index);
    const line = text.slice(text.lastIndexOf("\n", index) + 1, end === -1 ? undefined : end);
    if (line.search(DEADLINE) !== -1) return true;
  }
  return false;
}

const deadlinesIn = memoize((note: Note) =>
  (mayNameDeadline(note.text) ? findPhrases(note.text, DEADLINE) : []).flatMap(({ match, line, around }) => {
    const written = match[2] ?? match[3] ?? "";
    const isSure = match[1] ?? match[3];
    const at = readDate(PORTUGUESE.test(match[0]) ? spelledOut(written) : written, note.modifiedMs);
    if (at === null || SETTLED.test(around) || (!isSure && at <= note.modifiedMs)) return [];
    return [{ at, line, words: match[0] }];
  }),
);

export const pastDeadline: Rule = {
  id: "past-deadline",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "note names", "notes name")} a deadline that has passed`,
  why: "Claude may still hurry, hold back or plan for a date that is over.",
  question: "Find out what happened by that date, then update the note or propose deleting it.",
  file(note, { now }) {
    if (!("type" in note) || note.type !== "project") return [];
    // Two days, so that the date is over in every time zone.
    const past = deadlinesIn(note).find(({ at }) => at + 2 * DAY_MS < now);
    if (!past) return [];
    const message = `Says ${quote(past.words)}, ${past.words.includes(dayOf(past.at)) ? "which" : `and ${dayOf(past.at)}`} has passed.`;
    return [{ file: note.file, line: past.line, message }];
  },
};
