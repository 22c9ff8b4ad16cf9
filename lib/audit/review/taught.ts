import { type Card, cardsInSteps, cardsOf, singleFactsOf } from "@/lib/memory/cards";
import type { Folder, Model } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import type { Contradiction } from "@/lib/memory/similarity/compare";
import { groupsOf, similarPairsInSteps } from "@/lib/memory/similarity/pairs";
import { memoize } from "@/lib/memory/util/memoize";
import { mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { ownerOf, projectsOf, type Sides, sidesOf } from "./taught-sides";

const THRESHOLD = 0.5;
/** For pairs that match by chance more easily: very short texts, and project notes. */
const STRICT_THRESHOLD = 0.75;
const RULE_CHARS = 400;
/** Longer than this, a fact is a document and not a rule. */
const FACT_CHARS = 600;
/** Two projects may name their files alike, which says nothing of their rules. */
const LINK_TARGET = /\]\([^()\n]{0,500}\)|\[\[[^[\]\n]{0,200}\]\]/g;

export interface TaughtGroup extends Sides {
  /** The copies, and after them those that say otherwise. */
  cards: Card[];
  /** How many projects hold a copy. Just one, when projects only disagree. */
  projects: number;
  /** More projects hold a copy than say otherwise. */
  hasMajority: boolean;
}

interface Wording {
  card: Card;
  text: string;
}

const saysWhy = ({ body }: Card) => readRuleForm(body.slice(0, 2 * FACT_CHARS)).why !== null;

/** An index counts line by line, since the rest of a section is each project's own. */
const rulesIn = (folder: Folder) => [
  ...cardsOf(folder).filter(({ note }) => note),
  ...singleFactsOf(folder).filter(({ body }) => !/^\s*(?:<!--|\||```|~~~|\[[^\]]*\]:)/.test(body)),
];

/**
 * A rule is compared in two ways, by its description and by its first words, since a rewording often keeps only one.
 * Why and How to apply are left out: each project has its own story.
 */
const wordingsOf = memoize((card: Card): Wording[] => {
  const { note, body } = card;
  if (!note) return body.length > FACT_CHARS ? [] : [{ card, text: body }];
  if (note.type === "reference") return [];
  const rule = readRuleForm(body.slice(0, RULE_CHARS)).rule.value;
  // Project notes share a template more often than a meaning, so they must agree as a whole.
  if (note.type === "project") return [{ card, text: `${note.description ?? ""} ${rule}` }];
  return [note.description, rule].flatMap((text) => (text ? [{ card, text }] : []));
});

/** Two projects have every right to two ports. */
const isDisagreement = ({ isClear, kind }: Contradiction) => isClear && kind !== "value";

/** Rules that stand in the memory of several projects, the most widespread first. */
export function* taughtMoreThanOnce(model: Model): Steps<TaughtGroup[]> {
  const folders = model.folders.filter(({ kind }) => kind === "project" || kind === "redirected");
  const isWork = ({ note }: Card) => note?.type === "project";
  yield* cardsInSteps(folders);
  const rules = yield* mapInSteps(folders, rulesIn);
  const wordings = yield* mapInSteps(rules.flat(), wordingsOf);
  const similar = yield* similarPairsInSteps(wordings.flat(), ({ text }) => text.replace(LINK_TARGET, " "), {
    threshold: THRESHOLD,
    fewestWords: 2,
    accept: ({ card: a }, { card: b }) => ownerOf(a) !== ownerOf(b) && a.folder.configDir === b.folder.configDir,
  });
  const pairs = similar
    .map((pair) => ({ ...pair, a: pair.a.card, b: pair.b.card }))
    .filter(
      ({ a, b, score, sharedWords }) => score >= STRICT_THRESHOLD || !(sharedWords < 3 || isWork(a) || isWork(b)),
    );

  const closeness = new Map<Card, number>();
  for (const { a, b, score } of pairs)
    for (const card of [a, b]) closeness.set(card, (closeness.get(card) ?? 0) + score);
  const byCloseness = (a: Card, b: Card) =>
    Number(saysWhy(b)) - Number(saysWhy(a)) ||
    (closeness.get(b) ?? 0) - (closeness.get(a) ?? 0) ||
    b.body.length - a.body.length;
  const groups = yield* mapInSteps(groupsOf(pairs), (cards) => sidesOf(cards.sort(byCloseness)));
  return groups
    .map((sides) => ({
      ...sides,
      cards: [...sides.copies, ...sides.opposed.keys()],
      projects: projectsOf(sides.copies),
      hasMajority: projectsOf(sides.copies) > projectsOf([...sides.opposed.keys()]),
    }))
    .filter(({ projects, opposed }) => projects > 1 || [...opposed.values()].some(isDisagreement))
    .sort((a, b) => b.projects - a.projects);
}
