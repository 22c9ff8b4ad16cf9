import { instructionDraft } from "@/lib/changes/review/promote";
import type { Card } from "@/lib/memory/cards";
import { maskFences } from "@/lib/memory/markdown/code-mask";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { counterparts } from "@/lib/memory/similarity/compare";
import { blocksIn, type Statement, sentencesOf, statementsIn } from "@/lib/memory/similarity/statements";
import { oneLine } from "@/lib/memory/text/words";
import { append } from "@/lib/memory/util/group-by";
import type { TaughtGroup } from "./taught";
import { conditionOf, ownerOf, projectsOf, textOf } from "./taught-sides";

/** Enough to tell what most copies say, and it keeps a group of hundreds from costing every pair. */
const MOST_WITNESSES = 8;

interface Choice {
  /** The part of the copy that most projects share, as text for an instruction file. */
  shared: string;
  /** It says something that no shared wording would keep, beyond its own Why and How to apply. */
  saysMore: boolean;
  isPreselected: boolean;
}

const fencesIn = (text: string) =>
  Array.from(maskFences(text).matchAll(/\0(?:[\0\n]*\0)?/g), ({ 0: { length }, index }) =>
    text.slice(index, index + length),
  );

/** The sentences and fences of a text that more than half of the projects have, counting its own. */
function sharedIn(text: string, witnesses: Card[]) {
  const statements = statementsIn(text);
  const holders = new Map<Statement | string, Card[]>();
  for (const witness of witnesses) {
    const other = textOf(witness);
    for (const statement of counterparts(statements, statementsIn(other))) append(holders, statement, witness);
    for (const fence of fencesIn(other)) append(holders, fence, witness);
  }
  const isShared = (part: Statement | string) =>
    2 * (projectsOf(holders.get(part) ?? []) + 1) > projectsOf(witnesses) + 1;
  const shared = statements.filter(isShared);
  return {
    // A rewording may have met the others by its description alone. Its rule is then what it opens with.
    starts: new Set((shared.length ? shared : statements.slice(0, 1)).map(({ start }) => start)),
    ownFences: fencesIn(text).filter((fence) => !isShared(fence)),
  };
}

/** Leaves out what is one project's own. The headings and items that a shared sentence stands under stay. */
function sharedPartOf(text: string, witnesses: Card[]): string {
  const { starts, ownFences } = sharedIn(text, witnesses);
  const blocks = blocksIn(text);
  const kept = (block: Statement) => sentencesOf(block).filter(({ start }) => starts.has(start));
  const above = new Set(blocks.flatMap((block) => (kept(block).length ? block.under : [])));
  const lines: (string | null)[] = text.split("\n");
  for (const [at, line] of maskFences(text).split("\n").entries()) {
    const heading = /^ {0,3}#{1,6} +(.*)/.exec(line)?.[1];
    if (heading !== undefined && !above.has(heading)) lines[at] = null;
  }
  for (const block of blocks) {
    const sentences = kept(block);
    if (above.has(block.text) || sentences.length === sentencesOf(block).length) continue;
    const marker = text.slice(text.lastIndexOf("\n", block.start) + 1, block.start);
    lines.fill(null, block.line - 1, block.line - 1 + block.text.split("\n").length);
    if (sentences.length)
      lines[block.line - 1] = marker + sentences.map((sentence) => oneLine(sentence.text)).join(" ");
  }
  for (const [at, line] of lines.entries()) {
    // The rule under a table's head goes with it.
    if (lines[at - 1] === null && /^\s*\|[-:| ]+$/.test(line ?? "")) lines[at] = null;
  }
  const prose = lines.filter((line) => line !== null).join("\n");
  return ownFences
    .reduce((rest, fence) => rest.replace(fence, ""), prose)
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function saysMore(text: string, witnesses: Card[]): boolean {
  const { starts, ownFences } = sharedIn(text, witnesses);
  const { why, howToApply } = readRuleForm(text);
  const isStory = ({ start, end }: Statement) =>
    [why, howToApply].some((part) => part && start <= part.start && end >= part.labelStart);
  const hasOwn = (block: Statement) => sentencesOf(block).some(({ start }) => !starts.has(start));
  return ownFences.length > 0 || blocksIn(text).some((block) => !isStory(block) && hasOwn(block));
}

/** What to offer for one card of a group. Nothing is chosen for the user unless most projects agree on it. */
export function choiceFor({ copies, opposed, hasMajority }: TaughtGroup, card: Card): Choice {
  const side = opposed.has(card) ? [...opposed.keys()] : copies;
  const witnesses = side.filter((other) => ownerOf(other) !== ownerOf(card)).slice(0, MOST_WITNESSES);
  const alike = side.filter((other) => conditionOf(other) === conditionOf(card));
  const more = 2 * alike.length <= side.length || saysMore(textOf(card), witnesses);
  const isMajority = hasMajority && !opposed.has(card);
  return {
    shared: sharedPartOf(instructionDraft(card), witnesses),
    saysMore: more,
    isPreselected: isMajority && !more,
  };
}
