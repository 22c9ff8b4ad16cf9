import { fold } from "@/lib/memory/text/fold";
import { oneLine } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { type Claim, claimOf, subjectOf } from "./claim";
import { similarPairs } from "./pairs";
import { type Statement, statementsIn } from "./statements";
import { overlapOf, readTerms } from "./terms";

export interface Contradiction {
  /** "Always X" and "never X"; "X, not Y" and "Y, not X"; or another number, version or switch for one thing. */
  kind: "negation" | "swap" | "value";
  /** Both are rules, and nothing else sets them apart. Only this is worth a warning; a hint just rules out "the same". */
  isClear: boolean;
}

export type Comparison = {
  /** 0 to 1: the part of their terms that the whole texts share. */
  overlap: number;
} & (
  | { relation: "same" | "overlapping" | "unrelated"; proof: [Statement, Statement] | null }
  | ({ relation: "may-contradict"; proof: [Statement, Statement] } & Contradiction)
);

/** Two sentences that share less are about different things. */
const ONE_SUBJECT = 0.4;

const termsOnlyIn = (a: Claim, b: Claim) => [...a.terms].filter((term) => !b.terms.has(term) && !b.affirmed.has(term));
/** "Never push to main" and "Push to a branch, never to main" put one ban in two ways. */
const deniesPartOf = (a: Claim, b: Claim) =>
  [...a.denied].some(
    ([term, rest]) =>
      b.affirmed.has(term) && !a.affirmed.has(term) && ![term, ...rest].some((one) => b.denied.has(one)),
  );

/** "Never rebase before a review" against "Always rebase before a review". */
const deniesCaseOf = (a: Claim, b: Claim) =>
  [...a.deniedIf].some(([term, proviso]) => b.affirmed.has(term) && b.provisos.has(proviso) && !b.deniedIf.has(term));

/** In "the code is CONFLICT (not DUPLICATE)" the negation is a remark, and not what the sentence is for. */
const isMostlyDenial = ({ denied, terms }: Claim) => 2 * new Set([...denied].flat(2)).size >= terms.size;

/** One clause of `a` bans just what `b` asks for, or `a` is a "never" that leaves no room for the "always" of `b`. */
function bansOutright(a: Claim, b: Claim): boolean {
  if (!a.isRule || a.isConditional || b.isConditional || a.places !== b.places) return false;
  return [...a.denied].some(([term, rest]) => {
    const banned = new Set([term, ...rest]);
    if (![...banned].every((one) => b.affirmed.has(one) && !a.affirmed.has(one))) return false;
    const more = b.affirmed.size - banned.size;
    if (more === 0) return (b.isRule || banned.size > 2) && a.affirmed.size <= 3;
    return more <= 2 && a.isAbsolute && b.isAbsolute && a.terms.size === banned.size;
  });
}

function contradictionOf(a: Claim, b: Claim): Contradiction | null {
  const denials = Number(deniesPartOf(a, b)) + Number(deniesPartOf(b, a));
  const otherValues = a.values.filter((value) => !b.values.includes(value)).length;
  const valuesDiffer = otherValues > 0 && b.values.some((value) => !a.values.includes(value));
  const extras = [termsOnlyIn(a, b).length, termsOnlyIn(b, a).length];
  const mostExtras = Math.max(...extras);
  const shared = [...a.terms].filter((term) => b.terms.has(term)).length;
  // With a word of its own on each side ("on staging", "in production"), both may well be true.
  const isOneCase = Math.min(...extras) === 0 && a.places === b.places;

  const isNow = !a.isPast && !b.isPast;

  if (denials === 2) return { kind: "swap", isClear: isNow && isOneCase && !valuesDiffer && mostExtras <= shared };
  const isCaseDenied = deniesCaseOf(a, b) || deniesCaseOf(b, a);
  if (denials === 1 || isCaseDenied) {
    // Two words in common may be chance, unless both sentences give an order.
    const areRules = shared > 2 ? a.isRule || b.isRule : a.isRule && b.isRule;
    const denying = deniesPartOf(a, b) ? a : b;
    const affirming = denying === a ? b : a;
    const isBan = areRules && (isCaseDenied || denying.denied.has("ask") || isMostlyDenial(denying));
    // "Run it before a release" is an exception to "Don't run it".
    const isException = mostExtras > 0 && a.isConditional !== b.isConditional && !denying.denied.has("ask");
    const isOpposite = isBan && isOneCase && !isException && mostExtras <= shared / 2;
    const bothDeny = [...a.denied.keys()].some((term) => b.denied.has(term));
    return {
      kind: "negation",
      isClear: isNow && !bothDeny && !valuesDiffer && (isOpposite || bansOutright(denying, affirming)),
    };
  }
  if (!valuesDiffer || overlapOf(a.terms, b.terms) < 0.7) return null;
  const isOneSetting = otherValues === 1 && a.values.length === b.values.length && mostExtras === 0;
  return { kind: "value", isClear: isNow && isOneCase && isOneSetting && a.isRule && b.isRule };
}

interface Said<T> {
  item: T;
  statement: Statement;
}

const claimOfStatement = memoize((statement: Statement) => claimOf(statement));
const claimIn = <T>({ statement }: Said<T>) => claimOfStatement(statement);
const saidIn = <T>(item: T, statements: Statement[]) => statements.map((statement): Said<T> => ({ item, statement }));
const statementPairs = <T>(all: Said<T>[], threshold: number, accept: (a: T, b: T) => boolean) =>
  similarPairs(all, ({ statement }) => subjectOf(statement.text), {
    threshold,
    fewestWords: 1,
    accept: (a, b) => a.item !== b.item && accept(a.item, b.item),
  });

/** The same words under another heading may mean the opposite. */
const wordingOf = ({ statement }: Said<unknown>) => `${statement.under.at(-1) ?? ""}\n${oneLine(statement.text)}`;

/** Two copies of a text that weighs "do" against "do not" agree, so a sentence that both hold proves nothing. */
function withoutCommon<T>(own: Said<T>[], others: Said<T>[]): Said<T>[] {
  const known = new Set(others.map(wordingOf));
  return own.filter((said) => !known.has(wordingOf(said)));
}

/** As `compare`, for statements that are already at hand, such as one line of a file. */
export function compareStatements(first: Statement[], second: Statement[]): Comparison {
  const { documents } = readTerms([first, second].map((statements) => statements.map(({ text }) => text).join("\n")));
  const overlap = overlapOf(new Set(documents[0]), new Set(documents[1]));
  const a = saidIn("a", first);
  const b = saidIn("b", second);
  const pairs = statementPairs([...withoutCommon(a, b), ...withoutCommon(b, a)], ONE_SUBJECT / 2, () => true);
  const contradictions = pairs.flatMap(({ a, b }) => {
    const isOneSubject = overlapOf(claimIn(a).terms, claimIn(b).terms) >= ONE_SUBJECT;
    const found = isOneSubject && contradictionOf(claimIn(a), claimIn(b));
    return found ? [{ ...found, proof: [a.statement, b.statement] as [Statement, Statement] }] : [];
  });
  const contradiction = contradictions.find(({ isClear }) => isClear) ?? contradictions[0];
  if (contradiction) return { relation: "may-contradict", overlap, ...contradiction };

  const [closest] = statementPairs([...a, ...b], ONE_SUBJECT, () => true);
  const proof: Comparison["proof"] = closest ? [closest.a.statement, closest.b.statement] : null;
  const wordsOf = (statements: Statement[]) =>
    statements
      .map(({ text }) =>
        oneLine(text)
          .toLowerCase()
          .replace(/[*`]|\.$/g, ""),
      )
      .join(" ");
  if (first.length && wordsOf(first) === wordsOf(second)) return { relation: "same", overlap, proof };
  return { relation: proof ? "overlapping" : "unrelated", overlap, proof };
}

/** How the prose of two texts relates, with a sentence of each as proof. */
export const compare = (a: string, b: string) => compareStatements(statementsIn(a), statementsIn(b));

/** Whether a text says the opposite of a rule, and nowhere the rule itself. A few words with no stance have no opposite. */
export function opposes(rule: string, text: string): boolean {
  const wanted = claimOf({ text: rule, under: [] });
  if (!wanted.isRule && !wanted.denied.size) return false;
  const claims = statementsIn(text).map(claimOf);
  const isOpposite = (claim: Claim) =>
    deniesPartOf(claim, wanted) ||
    (overlapOf(claim.terms, wanted.terms) >= ONE_SUBJECT && contradictionOf(claim, wanted)?.isClear) ||
    (claim.isRule && deniesPartOf(wanted, claim));
  const saysIt = (claim: Claim) => !termsOnlyIn(wanted, claim).length && !contradictionOf(claim, wanted);
  return claims.some(isOpposite) && !claims.some(saysIt);
}

/** Those of `own` that `others` say too. Each of `others` answers for one, its closest. */
export function counterparts(own: Statement[], others: Statement[]): Statement[] {
  const known = new Set(others.map(({ text }) => oneLine(text)));
  const copied = own.filter(({ text }) => known.has(oneLine(text)));
  const used = new Set(copied.map(({ text }) => oneLine(text)));
  const isLeft = ({ text }: Statement) => !used.has(oneLine(text));
  const left = [...saidIn("own", own.filter(isLeft)), ...saidIn("other", others.filter(isLeft))];
  const matched = new Set<Statement>(copied);
  for (const { a, b, score, sharedWords } of statementPairs(left, ONE_SUBJECT, () => true)) {
    if (matched.has(a.statement) || matched.has(b.statement) || (sharedWords < 2 && score < 1)) continue;
    if (!contradictionOf(claimIn(a), claimIn(b))) matched.add(a.statement).add(b.statement);
  }
  return own.filter((statement) => matched.has(statement));
}

export interface Contradicting<T> extends Pick<Contradiction, "kind"> {
  /** `a` comes before `b` in the input. */
  a: T;
  b: T;
  proof: [Statement, Statement];
}

/** A negation, a choice or a value. Two sentences with none of these between them cannot be opposites. */
const TAKES_A_SIDE =
  /\d|n['’]t\b|\b(?:no[rt]?|never|cannot|dont|avoid|neither|without|skip|omit|stop|out|instead|rather|prefers?|over|n[aã]o|nunca|jamais|nem|sem|evit\w+|proibido|pul\w+|omita|vez|inv[eé]s|lugar|prefira|true|false|(?:en|dis)abled?|allowed|forbidden|\w*ativad[oa]|\w*habilitado|permitido)\b/i;
const takesASide = ({ text, under }: Statement) => TAKES_A_SIDE.test(text) || TAKES_A_SIDE.test(under.at(-1) ?? "");

/** Less what a claim may drop or double when it joins words: `.env.example`, `no-verify`, C. */
const spellingOf = (text: string) => text.replace(/[-_. ]/g, "").replace(/(.)\1+/g, "$1");

/** A sentence that is held against several others. Each reading of it is made once, and only if it is needed. */
export class Sentence {
  private hasSide?: boolean;
  private ownClaim?: Claim;
  private termSpellings?: string[];
  private spelling?: string;

  constructor(readonly statement: Statement) {}

  get claim(): Claim {
    this.ownClaim ??= claimOf(this.statement);
    return this.ownClaim;
  }

  /** For two sentences that are already paired. */
  contradictionWith(other: Sentence): Contradiction | null {
    const lengths = [this.statement.text.length, other.statement.text.length];
    const isLongerByFar = Math.max(...lengths) > 80 + 4 * Math.min(...lengths);
    if (isLongerByFar || !(this.takesASide() || other.takesASide()) || !this.mayShareSubject(other)) return null;
    const isOneSubject = overlapOf(this.claim.terms, other.claim.terms) >= ONE_SUBJECT;
    return isOneSubject ? contradictionOf(this.claim, other.claim) : null;
  }

  private takesASide(): boolean {
    this.hasSide ??= takesASide(this.statement);
    return this.hasSide;
  }

  /** Far quicker than reading the other's claim. Any term but "ask" is spelled out in the sentence that has it. */
  private mayShareSubject(other: Sentence): boolean {
    this.termSpellings ??= [...this.claim.terms].map((term) => (term === "ask" ? "" : spellingOf(term)));
    other.spelling ??= spellingOf(fold(other.statement.text));
    let shared = 0;
    for (const spelling of this.termSpellings) if (other.spelling.includes(spelling)) shared++;
    return (2 * shared) / (this.termSpellings.length + shared) >= ONE_SUBJECT;
  }
}

/** The clear contradictions between any sentences of any two items, the closest first. */
export function findContradictions<T>(
  items: readonly T[],
  statementsOf: (item: T) => Statement[],
  accept: (a: T, b: T) => boolean = () => true,
): Contradicting<T>[] {
  const said = new Map(items.map((item) => [item, saidIn(item, statementsOf(item))]));
  const wordings = new Map<T, Set<string>>();
  const alsoSays = (item: T, other: Said<T>) => {
    if (!wordings.has(item)) wordings.set(item, new Set(said.get(item)?.map(wordingOf)));
    return wordings.get(item)?.has(wordingOf(other));
  };
  return statementPairs([...said.values()].flat(), ONE_SUBJECT, accept).flatMap(({ a, b }): Contradicting<T>[] => {
    if (!takesASide(a.statement) && !takesASide(b.statement)) return [];
    const found = contradictionOf(claimIn(a), claimIn(b));
    if (!found?.isClear || alsoSays(a.item, b) || alsoSays(b.item, a)) return [];
    return [{ a: a.item, b: b.item, kind: found.kind, proof: [a.statement, b.statement] }];
  });
}
