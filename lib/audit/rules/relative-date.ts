import type { Report, Rule } from "@/lib/audit/rule";
import { anyOf, findPhrases, isInOpening, type Phrase, sentenceOf } from "@/lib/audit/shared/prose";
import { quote } from "@/lib/audit/shared/wording";
import type { TextFile } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const DIA = "(?:(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?|sábado|domingo)";
const RELATIVE = anyOf(
  `(?:next|last) (?<!the \\w{4} )(?:${WEEKDAY}|week|month|sprint|quarter)`,
  `this (?:${WEEKDAY}|week|sprint)`,
  "tomorrow",
  "yesterday",
  "amanhã",
  "ontem",
  `próxim[oa] (?:${DIA}|semana|mês)`,
  `n?esta (?:${DIA}|semana)`,
  `(?:${DIA}|semana|mês) (?:que vem|passad[oa])`,
  `(?:until|till|by) (?<!day \\w{2,5} )${WEEKDAY}`,
  `até (?<!${DIA} até )${DIA}(?! ordem)`,
  "(?:days|weeks?|months?) from now",
  "daqui a \\S{1,6} (?:dias|semanas?|mês|meses)",
);
const BACKWARD = /last|yesterday|ontem|passad/i;
/** A date on the same line anchors the phrase. A habit needs none, nor does what a program does each time. */
const ANCHORED =
  /\d{4}[-/]\d\d|\d\d?\/\d\d|\b20\d\d\b|\b(?:every|each|always|never|sempre|nunca|cada|tod[ao]s? (?:[ao]s|dia|semana)|daily|nightly|weekly|cron|defaults? to|padrão|filters|filtros)\b/i;

const DAY =
  /20\d\d[-/.]?[01]\d[-/.]?[0-3]\d|\b\d\d?(?:\/| de | )(?:jan|fe[bv]|mar|a[pb]r|ma[iy]|ju[nl]|aug|ago|se[pt]|o[cu]t|nov|de[cz])[a-zç]{0,6}\b(?<!days ago|\d ago)/i;
const DATE_FIELD =
  /^\W*(?:date|created|written|as of|last updated|data|name|title)\W*:.*|^\W*(?:written|as of|updated|escrit[oa]|atualizad[oa]) .{0,25}/gim;

/** Whether its own line, the heading above it or the file's title gives the day from which a phrase counts. */
function isDated({ match: { input, index } }: Phrase, text: string): boolean {
  const before = text.slice(0, index);
  const lineEnd = input.indexOf("\n", index);
  const line = text.slice(before.lastIndexOf("\n") + 1, lineEnd === -1 ? undefined : lineEnd);
  const headings = before.match(/^#{1,6} .*/gm) ?? [];
  const dateFields = before.slice(0, 1000).match(DATE_FIELD) ?? [];
  return [line, headings[0], headings.at(-1), ...dateFields].some((words) => DAY.test(words ?? ""));
}

const PART_OF_SCREEN =
  "(?:button|tab|view|link|option|section|card|label|heading|header|column|filter|chip|badge|widget|bot[aã]o|aba|se[cç][aã]o|coluna|filtro)s?";
const LABELS_PART = new RegExp(`^[*_']* ${PART_OF_SCREEN}\\b`, "i");
const FOLLOWS_PART = new RegExp(`\\b${PART_OF_SCREEN}(?: (?:called|named|labell?ed))? [*_']*$`, "i");
const AMONG_CHOICES = /\b(?:today|hoje)[*_']* ?[/|,] ?[*_']*$/i;
const TITLE_CASE = /^(?:This|Next|Last) (?:Week|Month|Quarter)$/;

/** Words that a screen shows mean the day on which they are shown. */
function isLabel(phrase: Phrase): boolean {
  const words = phrase.match[0];
  const { before, after } = sentenceOf(phrase);
  if (LABELS_PART.test(after) || AMONG_CHOICES.test(before)) return true;
  // Capitals alone may be emphasis, or a heading's.
  if (/^\p{Lu}/u.test(words) && FOLLOWS_PART.test(before)) return true;
  return TITLE_CASE.test(words) && /[a-z]/.test(before) && !before.startsWith("#");
}

function check({ file, text }: TextFile, isPlan: (offset: number) => boolean): Report[] {
  const phrases = findPhrases(text, RELATIVE).filter(
    (phrase) => !ANCHORED.test(phrase.around) && !isLabel(phrase) && !isDated(phrase, text),
  );
  const ahead = phrases.find(({ match }) => !BACKWARD.test(match[0]));
  const phrase = ahead ?? phrases[0];
  if (!phrase) return [];
  const severity = ahead && isPlan(ahead.match.index) ? "warning" : "info";
  return [{ file, line: phrase.line, severity, message: `Says ${quote(phrase.match[0])} and gives no date.` }];
}

export const relativeDate: Rule = {
  id: "relative-date",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "file gives", "files give")} a date that depends on when it was written`,
  why: "Claude reads it in a later conversation, where the same words mean another day.",
  question: "Work out the date that was meant from when the file was written, and put it in place of those words.",
  note: (note) => (DAY.test(note.path) ? [] : check(note, (offset) => note.type === "project" && isInOpening(offset))),
  folder: ({ index }) => (index ? check(index, () => true) : []),
};
