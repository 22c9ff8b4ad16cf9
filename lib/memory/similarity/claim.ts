import { fold } from "@/lib/memory/text/fold";
import type { Statement } from "./statements";
import { isUnspaced, termOf, wordSet } from "./terms";

/** What one sentence says is so, and what it says is not. */
export interface Claim {
  /** All that it is about, its values apart. */
  terms: Set<string>;
  affirmed: Set<string>;
  /** The first term after each negation: `mock` in "never mock the database". With it, the rest of that clause. */
  denied: Map<string, string[]>;
  /** "Never push before testing" denies `push` only `before`. */
  deniedIf: Map<string, string>;
  /** The words of that kind that it has: before, unless, without. */
  provisos: Set<string>;
  /** Numbers, versions and switches, in order. */
  values: string[];
  /** It tells what to do or how a thing is set, and is no mere report. */
  isRule: boolean;
  /** It allows no exception: always, never. */
  isAbsolute: boolean;
  /** It holds only if, when or before something. */
  isConditional: boolean;
  /** It tells what once happened. */
  isPast: boolean;
  /** It stands under a heading or an item that names a place, such as "On staging". */
  places: string;
}

const MOST_CHARS = 400;

const NEGATIONS = wordSet("not never cannot dont avoid nor neither nao nunca jamais nem evite evitar proibido");
/** These deny, and after a negation affirm: "never skip the tests". */
const LEAVING_OUT = wordSet("skip omit stop pule pular omita");
const WITHOUT = wordSet("without sem");
/** After a negation these make it a condition: "never push until asked" does not forbid pushing. */
const PROVISOS = wordSet("without unless until before except sem antes ate exceto salvo");
const CONDITIONS = wordSet("if when whenever before after unless until while se quando antes depois apos caso");
const CLAUSE_ENDS = wordSet(", ; : ( ) | — – → but instead then always mas sempre entao");
const RULE_WORDS = wordSet(
  `always never must should use prefer avoid dont only instead required requires sempre nunca jamais deve devem usar
  prefira evite evitar proibido port porta version versao timeout limit limite max maximum maximo min minimum
  minimo default padrao uses usa usamos utilize keep mantenha indent indente retry retries listens pin pinned`,
);
const ABSOLUTES = wordSet("always never sempre nunca jamais");
const PAST = wordSet("was were had did released bumped upgraded foi foram era tinha usava");
const SWITCHES = new Map(
  Object.entries({
    on: "true enable enabled allowed ativado ativada habilitado permitido",
    off: "false disable disabled forbidden desativado desativada desabilitado",
  }).flatMap(([value, words]) => [...wordSet(words)].map((word) => [word, value] as const)),
);
/** A number after one of these names a thing; it does not measure one. */
const NUMBERED = wordSet(
  "adr bug epic etapa fase issue item line linha migration option part passo phase pr round rule section sprint step story task tier",
);

/** The words that do more in a sentence than name its subject. */
const GRAMMAR = new Set(
  [NEGATIONS, LEAVING_OUT, WITHOUT, PROVISOS, CONDITIONS, CLAUSE_ENDS, RULE_WORDS, ABSOLUTES, PAST, SWITCHES].flatMap(
    (words) => [...words.keys()],
  ),
);

const PLACE =
  /\b(?:prod|staging|sandbox|local|dev|ci|homolog|windows|macos|linux|ios|android)(?=uction|ucao|acao|elopment|\b)/g;
const FORBIDDING =
  /^\W*(?:never|do not|don'?ts?|avoid|forbidden|nunca|nao faca|evite|evitar|proibido)(?: (?:do|any|of|these|this|the|following|faca|fazer|isto|isso))*\W*$|\b(?:to avoid|not to do|a evitar|nao fazer)\W*$/;
const PORTUGUESE =
  /\b(?:nao|em|um|uma|com|os|na|da|ao|ou|de|que|para|sempre|nunca|faca|usar|direto|projeto|codigo|testes|banco)\b/g;
/** English and Spanish, in which "no" denies. In Portuguese it is "in the". */
const NO_DENIES = /\b(?:the|and|to|of|is|in|for|with|el|los|las|con|en|del|se|la)\b/g;
const UNSPACED_NEGATION = /不要|不得|不能|不可|禁止|请勿|ない|ません/;
/** "Never in code, comments or docs" is one clause. */
const LIST_GOES_ON = /^(?:, [^\s,;]+(?: [^\s,;]+)?){1,6},? (?:or|nor|ou|nem)\b/;
const TOKEN = /[\p{L}\d]+(?:(?<=\d)[.,](?=\d)[\p{L}\d]+)*|[,;:()|—–→]/gu;

const REASON = / (?:because|since|so that|otherwise|porque|pois|sen[aã]o|[—–]|--) (?!not |never |n[aã]o |nunca )/i;
/** What stands before a dash this early is a label, and the rule comes after it. */
const LABEL_CHARS = 12;

/** These say only that a rule holds here and now, as every rule does. */
const HERE_AND_NOW =
  /\b(?:(?:(?:in|for|on|across) )?(?:this|the|our) (?:project|repo|repository|codebase)|(?:[nd]?est[ea]|[nd]?o) (?:projeto|reposit[oó]rio)|from now on|go ahead and|now|here|currently|agora|aqui|atualmente)\b/gi;
/** A lone letter is no term, but a capital such as C or R is a name. */
const LETTER_NAME = /[B-DF-HJ-NP-Z](?<=[ `].)(?=[\s.,;`]|$)/g;

/** What a sentence lays down. Why it holds is no part of that. */
function coreOf(text: string): string {
  const at = text.slice(LABEL_CHARS, MOST_CHARS).search(REASON);
  return text
    .slice(0, at === -1 ? MOST_CHARS : LABEL_CHARS + at)
    .replace(HERE_AND_NOW, " ")
    .replace(LETTER_NAME, "$&$&");
}

const VALUE = new RegExp(`\\d+|\\b(?:${[...SWITCHES.keys()].join("|")})\\b`, "gi");

/** What a sentence is about: the part that it has in common with its opposite. */
export const subjectOf = (text: string) => coreOf(text).replace(VALUE, " ");

/** Rewrites the turns of phrase that a word-by-word reading would get wrong. */
function simplified(text: string): string {
  const plain = fold(coreOf(text))
    .replace(/\]\([^()]*\)|\[\[[^[\]]*\]\]|\*\*/g, " ")
    // `.env.example` is not `.env`.
    .replace(/(?<=[a-z]{2})\.(?!js\b)(?=[a-z]{2})/g, "")
    // A name in code is one word: neither `--no-verify` nor `not_found` denies anything.
    .replace(/`[^`]*`|(?<![\w-])--[\w-]+|\bno-[\w-]+/g, (code) =>
      code.replace(/\b(no|not|never|without)[-_ ]|[,;:()|]/g, (_, word) => word ?? " "),
    )
    .replace(
      /\b(?:do not|don't|never|nao|nunca) (?:se )?(?:forget|hesitate|esqueca|deixe de)\b|\bnot (?:only|just)\b|\bor not\b|\bnao (?:so|apenas)\b/g,
      " always ",
    )
    .replace(/\b(?:keep|leave) (?=(?:\S+ ){1,6}out\b)/g, "avoid ")
    // "Stop mocking" denies, and "stop the server" does not.
    .replace(/\bstop\b(?! \w+ing\b)/g, "stops")
    .replace(/\b(?:do not|don't)\b/g, "dont")
    .replace(/\b\w+n't\b|\bno longer\b/g, "not")
    .replace(/\b(?:instead of|rather than|em vez d[eoa]s?|ao inves d[eoa]s?|no lugar d[eoa]s?)\b/g, ", not")
    .replace(
      /\b((?:prefers?|favou?r|choose) .+? )over\b|\b(prefers? (?!to).+? )to\b|\b(prefira \S+ .*?)\b(?:a|ao|aos)\b/,
      "$1$2$3, not",
    );
  const isPortuguese = (plain.match(PORTUGUESE)?.length ?? 0) > (plain.match(NO_DENIES)?.length ?? 0);
  return isPortuguese ? plain : plain.replace(/\bno\b/g, "not");
}

function termsOfWord(word: string): string[] {
  if (!isUnspaced(word.charCodeAt(word.length - 1)) && !isUnspaced(word.charCodeAt(0))) {
    const term = termOf(word);
    return term ? [term] : [];
  }
  return Array.from({ length: Math.max(1, word.length - 1) }, (_, at) => word.slice(at, at + 2));
}

/** The number or version that a word gives, unless it only labels something. */
function numberAt(plain: string, word: string, index: number, previous: string): string | undefined {
  const number = /^v?(\d[\d.,]*[a-z]{0,3})$/.exec(word)?.[1];
  if (!number || NUMBERED.has(previous)) return undefined;
  return /[#/-]/.test(plain.slice(Math.max(0, index - 1), index + word.length + 1)) ? undefined : number;
}

export function claimOf({ text, under }: Pick<Statement, "text" | "under">): Claim {
  const context = under.map((line) => fold(line.slice(0, MOST_CHARS)));
  const plain = simplified(text);
  const claim: Claim = {
    terms: new Set(),
    affirmed: new Set(),
    denied: new Map(),
    deniedIf: new Map(),
    provisos: new Set(),
    values: [],
    isRule: false,
    isAbsolute: false,
    isConditional: false,
    isPast: false,
    places: under.length ? [...new Set(context.join().match(PLACE))].sort().join() : "",
  };
  // "denying" waits for the term to deny. The rest of that clause, like a condition, is said neither way.
  let mood = "affirming" as "affirming" | "denying" | "aside";
  let deniedInClause = null as string | null;
  if (FORBIDDING.test(context.at(-1) ?? "")) {
    mood = "denying";
    claim.isRule = true;
  }

  const addTerms = (word: string) => {
    for (const term of termsOfWord(word)) {
      claim.terms.add(term);
      if (mood === "affirming") claim.affirmed.add(term);
      if (deniedInClause && mood === "aside") claim.denied.get(deniedInClause)?.push(term);
      if (mood !== "denying") continue;
      claim.denied.set(term, []);
      deniedInClause = term;
      mood = "aside";
    }
  };
  let previous = "";
  for (const { 0: word, index } of plain.matchAll(TOKEN)) {
    const number = numberAt(plain, word, index, previous);
    previous = word;
    claim.isRule ||= termOf(word) === "ask";
    if (!number && !GRAMMAR.has(word)) {
      addTerms(word);
      continue;
    }
    const value = SWITCHES.get(word) ?? number;
    claim.isRule ||= RULE_WORDS.has(word);
    claim.isAbsolute ||= ABSOLUTES.has(word);
    claim.isConditional ||= CONDITIONS.has(word) || word === "only" || word === "except";
    claim.isPast ||= PAST.has(word);
    if (PROVISOS.has(word)) claim.provisos.add(word);
    if (word === "," && deniedInClause && LIST_GOES_ON.test(plain.slice(index))) continue;
    if (CLAUSE_ENDS.has(word)) {
      if (mood !== "denying" || word !== "always") mood = "affirming";
      deniedInClause = null;
    } else if (deniedInClause && PROVISOS.has(word)) {
      claim.denied.delete(deniedInClause);
      claim.deniedIf.set(deniedInClause, word);
      deniedInClause = null;
      mood = "affirming";
    } else if (NEGATIONS.has(word) || WITHOUT.has(word)) mood = "denying";
    else if (LEAVING_OUT.has(word)) mood = mood === "denying" ? "affirming" : "denying";
    else if (CONDITIONS.has(word)) mood = "aside";
    else if (value && mood !== "denying") {
      claim.values.push(value);
      claim.affirmed.add(termOf(word));
    } else addTerms(word);
  }
  // The grammar of these scripts is not read, so a negation anywhere is taken for the whole sentence.
  if (UNSPACED_NEGATION.test(plain)) {
    claim.denied = new Map([...claim.affirmed].map((term) => [term, []]));
    claim.affirmed = new Set();
  }
  return claim;
}
