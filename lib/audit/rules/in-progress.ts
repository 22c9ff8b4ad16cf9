import type { Report, Rule } from "@/lib/audit/rule";
import { anyOf, findPhrases, isInOpening, type Phrase, sentenceOf } from "@/lib/audit/shared/prose";
import { writtenMsOf } from "@/lib/audit/shared/sources";
import { quote } from "@/lib/audit/shared/wording";
import type { TextFile } from "@/lib/memory/model";
import { DAY_MS, dayOf } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const QUIET_DAYS = 14;
const STATE = ["in[ -]progress", "WIP", "underway", "em (?:andamento|progresso|curso)"];
const UNFINISHED = anyOf(
  `(${STATE.join("|")})`,
  "currently (?:working|migrating|implementing|refactoring|rewriting|investigating|blocked)",
  "not yet (?:merged|done|finished|deployed)",
  "(?<!\\ban? )half[ -](?:done|finished)",
  "awaiting (?:review|merge|approval)",
  "(?:is|still) pending (?:review|merge)",
  "estamos (?:migrando|implementando|refatorando|reescrevendo|investigando)",
  "(?:está|ainda) em desenvolvimento",
  "aguardando (?:revisão|review|merge)",
  "ainda não (?:foi )?(?:concluíd|finalizad|terminad)[oa]",
);
/** Earlier in the sentence: the phrase is the name of a state, a condition, or about the past. */
const NOT_NOW =
  /(?:→|->|\bnot|\bmove[ds]? (?:\w+ )?to)\W*$|\b(?:was|were|no longer|columns?|labels?|states|statuses|to ?do(?=\s*[,/|])|backlog|when|while|if|estava|não está mais|colunas?|estados|quando|enquanto)\b/i;
/** "In-progress jobs" and "pedidos em andamento não mudam" describe things, not the work. */
const DESCRIBES =
  /^\W*(?:→|->)|^ (?!(?:on|in|at|since|as|for|with|by|and|but|now|until|em|n[ao]s?|desde|com|e|mas|por|pel[ao]|para|até) )\p{L}/iu;

/** Among the other columns of a board: "To do · In progress · Done". */
const COLUMN = "to ?do|ready|open|pending|done|in review|blocked|a fazer|pendente|conclu[ií]d[oa]|feito|em revisão";
const BESIDE_COLUMN = new RegExp(
  `\\b(?:${COLUMN})\\W{0,2} ?[·•/,|>] ?\\W{0,2}\0|\0\\W{0,2} ?[·•/,|>] ?\\W{0,2}(?:${COLUMN})\\W{0,2}(?:$|[·•/,|>)])`,
  "i",
);
/** "A drag is in progress" is a state that a program can be in. */
const ANY_ONE =
  /\b(?:an?|any|another|no|whether|until|unless|already|uma?|outr[oa]|algum|nenhum|já)(?: [\w-]+){0,2}? (?:is|are|está|há) (?:already |still )?$|\b(?:whether|until|unless|during|shows?|returns?|means|displays?|mostra|retorna)\b/i;
/** "WIP" is mostly a name for uncommitted files. It is a status only where one would stand. */
const WIP_AS_STATUS =
  /(?:^\W*|\b(?:is|are|still|status|state|ainda|está)\W+|[(—–:-] ?\**)\0\**(?: *$|[).,:;]| [—–(-]| (?:on|in|since|as of) )/i;
/** "Set it to In Progress", "sees the call in progress" and "in-progress=yellow" claim nothing. */
const IN_PROGRESS_AS_STATUS =
  /(?:^\W*|\b(?:is|are|still|currently|remains?|now|work|status|state)\W+|[(—–:|,-] ?\W{0,4}|^(?:#+|[-*+]) (?:\S+ ){1,4}(?<! to ))\0(?!=)/i;

function isClaim(phrase: Phrase): boolean {
  const { before, after } = sentenceOf(phrase);
  const sentence = `${before.replaceAll("\0", "x")}\0${after.replaceAll("\0", "x")}`;
  const state = phrase.match[1]?.toUpperCase();
  if (state && (BESIDE_COLUMN.test(sentence) || ANY_ONE.test(before))) return false;
  if (state === "WIP" && !WIP_AS_STATUS.test(sentence)) return false;
  if (state?.startsWith("IN") && !IN_PROGRESS_AS_STATUS.test(sentence)) return false;
  return !NOT_NOW.test(before) && !(phrase.match[1] && DESCRIBES.test(after));
}

const claimsIn = memoize(({ text }: TextFile) => findPhrases(text, UNFINISHED).filter(isClaim));

function check(source: TextFile, changedMs: number, now: number): Report[] {
  const claims = now - changedMs > QUIET_DAYS * DAY_MS ? claimsIn(source) : [];
  // Deep in a note, "not yet done" is a loose end that may well stay one, and not the state of the work.
  const status = claims.find(({ match }) => !("type" in source) || match[1] || isInOpening(match.index));
  const claim = status ?? claims[0];
  if (!claim) return [];
  const message = `Says ${quote(claim.match[0])}, and has not changed since ${dayOf(changedMs)}.`;
  return [{ file: source.file, line: claim.line, key: "", severity: status ? "warning" : "info", message }];
}

export const inProgress: Rule = {
  id: "in-progress",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "old file says", "old files say")} that work is in progress`,
  why: "Claude takes it as today's state, and may plan around work that ended long ago.",
  question: "Check the code and the git log: is this work finished? Update what the file says, or propose deleting it.",
  file(source, { now }) {
    return !("type" in source) || source.type === "project" ? check(source, writtenMsOf(source), now) : [];
  },
};
