import { type Entry, entriesOf } from "@/lib/memory/index/entries";
import { latestDate } from "@/lib/memory/index/facts";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, isLasting, type Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { DAY_MS } from "@/lib/memory/text/dates";
import { plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { bodyText, isMarkdown } from "./note-kinds";
import { isReport } from "./reports";

// A log tells what happened in one session, story, pull request or review. It was true on its day and claims no more.

/** A weak sign counts only when this many in the folder have one. */
const SERIES = 4;
const OPENING_CHARS = 400;

const DATE = "20\\d\\d[-_./]?[01]\\d[-_./]?[0-3]\\d";
const UNIT = "stor(?:y|ies)|prs?|mr|pull[-_ ]request|issues?|bugs?|tickets?|epic|sprint|session|sess[aã]o|round|batch";
const OCCASION =
  "sessions?|sess[aã]o|meeting|reuni[aã]o|stand-?up|hand-?off|recap|retro|daily|log|progress|status|summary";

const LASTING_NAME = /^(?:feedback|user)[-_]/i;
const LOG_NAME = new RegExp(
  [
    `^(?:project[-_])?${DATE}(?!\\d)`,
    `(?:^|[-_])(?:${UNIT})[-_]?(?:epic)?\\d+(?![a-z]{2})`,
    `(?:^|[-_])(?:${OCCASION})[-_](?:.*[-_])?${DATE}`,
    "^(?:project[-_])?(?:(?:session|work|dev|daily)[-_]?(?:logs?|history|summary)|last[-_]session|review[-_]history|diary|journal|di[aá]rio)$",
  ].join("|"),
  "i",
);
const LOG_DIRECTORY = /(?:^|\/)(?:sessions?|logs?|daily|diary|journal)\//i;
const DATED = new RegExp(`(?<!\\d)${DATE}(?!\\d)`);
const PHASE_NAME = /^(?:project[-_])?(?:p|ph|phase|fase|wave|slice)[-_]?\d+[a-z]?[-_]/i;
const TICKET = /#\d{2,}|\b(?:PR|MR) ?\d+/;
const OPENS_ON_PULL_REQUEST = /^[PM]R #?\d/;
const OUTCOME = /\b(?:merged|mergead[oa]|shipped|landed|fix(?:ed|es)?|closed|resolved|done|root cause|corrigid[oa])\b/i;
const GUIDE_NAME = /(?:^|[-_])(?:recipes?|workflow|patterns?|conventions?|guide|rules|architecture|howto|setup)$/i;

/** Most of its headings are days or units of work. */
function isDiary(body: string): boolean {
  const headings = body.match(/^#{2,3} .*/gm) ?? [];
  const logged = headings.filter((heading) => DATED.test(heading) || NAMES_UNIT.test(heading));
  return logged.length >= SERIES && logged.length * 2 > headings.length;
}

const signOf = memoize((note: Note): "sure" | "weak" | null => {
  const stem = stemOf(note.path);
  if (!isMarkdown(note) || isLasting(note) || note.type === "reference" || LASTING_NAME.test(stem)) return null;
  if (LOG_NAME.test(stem) || (LOG_DIRECTORY.test(note.path) && /\d/.test(stem))) return "sure";
  if (GUIDE_NAME.test(stem)) return null;
  if (isReport(note)) return "sure";
  if (DATED.test(stem) || PHASE_NAME.test(stem) || OPENS_ON_PULL_REQUEST.test(note.description ?? "")) return "weak";
  if (!/#\d|\n## |[PM]R ?\d/.test(note.text)) return null;
  const body = bodyText(note);
  const opening = `${note.description ?? ""}\n${body.slice(0, OPENING_CHARS)}`;
  const isNamedForTicket = stem
    .match(/(?<=[-_])\d{3,6}(?=[-_]|$)/g)
    ?.some((number) => note.text.includes(`#${number}`));
  // A note with no type that opens on a fix is as often a collection of lessons.
  const reportsTicket = note.type === "project" && TICKET.test(opening) && OUTCOME.test(opening);
  if (isNamedForTicket || reportsTicket) return "weak";
  return isDiary(body) ? "sure" : null;
});

const hasSeries = memoize(({ notes }: Folder) => notes.filter((note) => signOf(note) === "weak").length >= SERIES);

/** Whether a note is the log of a session, story, pull request, review or day. A feedback, user or reference note never is. */
export function isSessionLog(folder: Folder, note: Note): boolean {
  const sign = signOf(note);
  return sign === "sure" || (sign === "weak" && hasSeries(folder));
}

/** A part of an index that is a diary. Lines count from 1, and no two parts overlap. */
export interface LogEntry {
  /** A section has its heading and all under it. A row is a table's row or a list's item that opens with a date. */
  kind: "section" | "row";
  title: string;
  line: number;
  endLine: number;
  /** The latest date that it gives, if any. */
  dateMs: number | null;
}

const NAMES_UNIT = new RegExp(`\\b(?:${UNIT})[ -]#?\\d`, "i");
const OPENS_WITH_DATE = new RegExp(`^(?:[-*+|]|#+) *[[*(]*${DATE}(?!\\d)`);
/** A lesson may carry the day on which it was learnt, or the story that taught it. */
const LESSON =
  /\b(?:always|never|must|required?|critical|important|rules?|(?:anti-)?patterns?|gotchas?|conventions?|lessons?|glossary|terminology|decisions?|sempre|nunca|regras?|decis[aã]o)\b/i;
const CALENDAR = /\b(?:deadlines?|upcoming|schedule|roadmap|milestones|decisions?|rules?|prazos?|decis[oõ]es)\b/i;

/** The dated sections and rows of a folder's index. A row that is the entry of a note goes with that note, and is left out. */
export const logEntriesOf = memoize((folder: Folder): LogEntry[] => {
  const { index } = folder;
  if (!index) return [];
  const entries = entriesOf(index);
  const notesOf = ({ links }: Entry) =>
    links.flatMap((link) => findNote(folder, linkedPath(folder, INDEX_NAME, link) ?? "") ?? []);
  const toLog = (kind: LogEntry["kind"], first: Entry, last: Entry): LogEntry => ({
    kind,
    title: shorten(plainText(first.text), 120),
    line: first.line,
    endLine: last.endLine,
    dateMs: latestDate(first.text.split("\n", 1)[0] ?? "", Infinity),
  });

  const logs: LogEntry[] = [];
  let heading = "";
  for (const [at, entry] of entries.entries()) {
    if (entry.line <= (logs.at(-1)?.endLine ?? 0)) continue;
    if (entry.kind !== "heading") {
      const isRow = OPENS_WITH_DATE.test(entry.text) && !CALENDAR.test(heading) && !notesOf(entry).length;
      if (isRow) logs.push(toLog("row", entry, entry));
      continue;
    }
    heading = entry.text;
    const isTitle = at === 0 && entry.depth === 1;
    if (isTitle || LESSON.test(heading) || !(DATED.test(heading) || NAMES_UNIT.test(heading))) continue;
    let end = at + 1;
    while (end < entries.length && (entries[end]?.depth || Infinity) > entry.depth) end++;
    const section = entries.slice(at, end);
    const leadsToLogsOnly = section.flatMap(notesOf).every((note) => isSessionLog(folder, note));
    if (leadsToLogsOnly) logs.push(toLog("section", entry, section.at(-1) ?? entry));
  }
  const past = logs.filter(({ dateMs }) => (dateMs ?? 0) <= index.mtimeMs + DAY_MS);
  return past.length >= SERIES ? past : [];
});
