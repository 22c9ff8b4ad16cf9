import type { Card } from "@/lib/memory/cards";
import { contextOf, isUnconditional, topOf } from "@/lib/memory/index/context";
import { entriesOf, treeOf } from "@/lib/memory/index/entries";
import { type Contradiction, compareStatements } from "@/lib/memory/similarity/compare";
import { statementsIn } from "@/lib/memory/similarity/statements";
import { oneLine } from "@/lib/memory/text/words";
import { groupBy } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";

export interface Sides {
  /** What most projects say, in the commonest wording first. */
  copies: Card[];
  /** Those that may contradict the first copy. */
  opposed: Map<Card, Contradiction>;
}

export const ownerOf = ({ folder }: Card) => folder.projectId ?? folder.id;
export const projectsOf = (cards: Card[]) => new Set(cards.map(ownerOf)).size;

/** A note with no body says its description. */
export const textOf = ({ body, note }: Card) => body.trim() || (note?.description ?? "");

/** The headings and items that limit or reverse a fact, such as "Local sandbox"; empty if it holds anywhere. */
export const conditionOf = memoize(({ file, lines }: Card): string => {
  const node = lines && entriesOf(file).find(({ line }) => line === lines.from)?.nodes[0];
  if (!node || isUnconditional(node)) return "";
  return contextOf(node, topOf(treeOf(file)))
    .map(({ lines: [first] }) => `${first}\n`)
    .join("");
});

export const wordingOf = (card: Card) => conditionOf(card) + textOf(card);

const indexStatements = memoize((index: Card["file"]) => statementsIn(index.text));

/** A fact is read where it stands, because its heading may turn it round. */
const statementsOf = memoize((card: Card) => {
  const { lines, file } = card;
  if (!lines) return statementsIn(textOf(card));
  return indexStatements(file).filter(({ line }) => line >= lines.from && line <= lines.to);
});

function sidesAgainst(lead: Card, cards: Card[]): Sides {
  const sides: Sides = { copies: [lead], opposed: new Map() };
  for (const card of cards.filter((other) => other !== lead)) {
    const comparison = compareStatements(statementsOf(lead), statementsOf(card));
    if (comparison.relation === "may-contradict") sides.opposed.set(card, comparison);
    else sides.copies.push(card);
  }
  return sides;
}

/** Parts cards on one subject by what they say of it. Among equally common wordings, the given order holds. */
export function sidesOf(cards: Card[]): Sides {
  const byWording = groupBy(cards, (card) => oneLine(statementsOf(card)[0]?.text ?? "").toLowerCase());
  const ordered = [...byWording.values()].sort((a, b) => projectsOf(b) - projectsOf(a)).flat();
  const sides = sidesAgainst(ordered[0] as Card, ordered);
  const [rival] = sides.opposed.keys();
  if (!rival || projectsOf([...sides.opposed.keys()]) <= projectsOf(sides.copies)) return sides;
  const other = sidesAgainst(rival, ordered);
  return projectsOf(other.copies) > projectsOf(sides.copies) ? other : sides;
}
