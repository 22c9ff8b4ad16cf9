import type { EntryWords } from "@/lib/memory/index/entry-words";
import { bodyStartOf } from "@/lib/memory/note/frontmatter";
import { fold } from "@/lib/memory/text/fold";
import { compareStatements, Sentence } from "./compare";
import { blocksIn, type Statement, sentencesOf, statementsIn } from "./statements";
import { termOf } from "./terms";

// An entry sums its note up in other words, so most differences between them mean nothing. These few do.

const OPENING_CHARS = 700;
const LEADING = 3;
const LONGEST_SAID = 160;
const CHOICE = /^(?:(?:always|sempre|we|only) )?(?:use|uses|prefer|usar?|prefira) (\S+)/;
const LONGEST_CHOICE = 8;
const CLAUSE_END = /[,;:(—–]| (?:after|before|because|since|so|when|antes|depois|porque|quando) /i;

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\d]+(?:\.\d+)*/gu) ?? [];
const termsOf = (text: string) => new Set(wordsOf(text).map(termOf).filter(Boolean));
const choiceIn = (words: string[]) => termOf(CHOICE.exec(words.slice(0, 3).join(" "))?.[1] ?? "");

function openingOf(text: string): Statement[] {
  return statementsIn(text.slice(0, bodyStartOf(text) + OPENING_CHARS));
}

/** The term that a rule has something else in place of: the one word that differs, or the X of "use X" beside "use Y". */
function replacedTerm(said: string, rule: string): string {
  const words = wordsOf(said);
  const choice = words.length <= LONGEST_CHOICE ? choiceIn(words) : "";
  if (choice && choiceIn(wordsOf(rule))) return choice;
  if (words.length <= 2 || !fold(rule).includes(words[0] ?? "")) return "";
  const ruleWords = wordsOf(rule);
  if (ruleWords.length < words.length || words[0] !== ruleWords[0]) return "";
  const changed = words.filter((word, at) => word !== ruleWords[at]);
  // "Cart API quirks" only names the subject of "Cart API calls are slow".
  const [clause = ""] = rule.split(CLAUSE_END);
  const isTopic = changed[0] === words.at(-1) && wordsOf(clause).length !== words.length;
  return !isTopic && changed.length === 1 ? termOf(changed[0] ?? "") : "";
}

/** The sentence of a note that has moved away from what its entry says; null while the entry still holds. */
export function driftOf({ title, hook }: EntryWords, noteText: string): Statement | null {
  const opening = openingOf(noteText);
  const [rule] = opening;
  if (!rule || (hook && rule.text.startsWith(hook))) return null;
  const body = noteText.slice(rule.start);
  const leading = opening.slice(0, LEADING).map((statement) => new Sentence(statement));
  for (const text of [...hook.split(/[.;] /), title]) {
    if (!text || text.length > LONGEST_SAID) continue;
    const said = new Sentence({ ...rule, text, under: [] });
    for (const sentence of leading) {
      const found = said.contradictionWith(sentence);
      if (!found) continue;
      const { statement } = sentence;
      const isLost = (value: string) => /\d/.test(value) && !body.includes(value);
      if (statement === rule && found.kind === "value" && said.claim.values.some(isLost)) return rule;
      // A note may quote the old rule before it gives the one that the entry repeats.
      const isRepeated = opening.some((other) => other.text.startsWith(text) && other !== statement);
      if (found.isClear && !isRepeated) return statement;
    }
    const replaced = replacedTerm(text, rule.text);
    if (replaced && !termsOf(body).has(replaced)) return rule;
  }
  return null;
}

/** Whether an edit changed a note's rule so that its entry, left as it was, may no longer fit. */
export function outdatesEntry(entry: EntryWords, before: string, after: string): boolean {
  const ruleOf = (text: string) => blocksIn(text).slice(0, 1).flatMap(sentencesOf);
  const wordingOf = (rule: Statement[]) => rule.map(({ text }) => text).join(" ");
  const was = ruleOf(before);
  const now = ruleOf(after);
  if (!now[0] || wordingOf(was) === wordingOf(now)) return false;
  if (driftOf(entry, after)) return true;
  const kept = was.filter(({ text }) => after.includes(text));
  if (kept.length === was.length) return false;
  if (compareStatements(was, now).relation === "may-contradict") return true;
  const inEntry = termsOf(`${entry.title} ${entry.hook}`);
  const inRule = termsOf(wordingOf(now));
  return [...termsOf(wordingOf(was))].some((term) => inEntry.has(term) && !inRule.has(term));
}
