import type { EntryWords } from "@/lib/memory/index/entry-words";
import { fold } from "@/lib/memory/text/fold";
import { claimOf } from "./claim";
import { compareStatements, findContradictions } from "./compare";
import { type Statement, statementsIn } from "./statements";
import { termOf } from "./terms";

// An entry sums its note up in other words, so most differences between them mean nothing. These few do.

const OPENING_CHARS = 2000;
const CHOICE = /^(?:(?:always|sempre|we|only) )?(?:use|uses|prefer|usar?|prefira) (\S+)/;
const LONGEST_CHOICE = 8;

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\d]+(?:\.\d+)*/gu) ?? [];
const termsOf = (text: string) => new Set(wordsOf(text).map(termOf).filter(Boolean));
const choiceIn = (text: string) => termOf(CHOICE.exec(wordsOf(text).join(" "))?.[1] ?? "");

/** The same words with one changed, or "use X" where the note now opens with "use Y". */
function replacesWord(said: string, rule: string, inNote: Set<string>): boolean {
  const isGone = (word: string) => Boolean(termOf(word)) && !inNote.has(termOf(word));
  const words = wordsOf(said);
  const ruleWords = wordsOf(rule);
  if (words.length <= LONGEST_CHOICE && choiceIn(said) && !inNote.has(choiceIn(said)) && choiceIn(rule)) return true;
  const changed = words.filter((word, at) => word !== ruleWords[at]);
  const isAligned = words.length > 2 && ruleWords.length >= words.length && words[0] === ruleWords[0];
  return isAligned && changed.length === 1 && changed.every(isGone);
}

/** The sentence of a note that has moved away from what its entry says; null while the entry still holds. */
export function driftOf({ title, hook }: EntryWords, noteText: string): Statement | null {
  const opening = noteText.slice(0, OPENING_CHARS);
  const [rule, ...rest] = statementsIn(opening);
  if (!rule || (hook && rule.text.includes(hook))) return null;
  const said = statementsIn([hook, title].join("\n\n").replaceAll("; ", "\n\n"));
  const [opposed] = findContradictions([said, [rule, ...rest.slice(0, 2)]], (statements) => statements);
  // A note may quote the old rule before it gives the one that the entry repeats.
  if (opposed && !rest.some(({ text }) => text.includes(opposed.proof[0].text))) return opposed.proof[1];

  const inNote = termsOf(noteText.slice(rule.start));
  const hasOtherValue = (statement: Statement) => {
    const lost = claimOf(statement).values.filter((value) => /\d/.test(value) && !inNote.has(value));
    const comparison = lost.length ? compareStatements([statement], [rule]) : null;
    return comparison?.relation === "may-contradict" && comparison.kind === "value";
  };
  return said.some((one) => replacesWord(one.text, rule.text, inNote) || hasOtherValue(one)) ? rule : null;
}

/** Whether an edit changed a note's rule so that its entry, left as it was, may no longer fit. */
export function outdatesEntry(entry: EntryWords, before: string, after: string): boolean {
  const ruleOf = (text: string) => statementsIn(text.slice(0, OPENING_CHARS)).slice(0, 2);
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
