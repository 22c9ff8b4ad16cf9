import { addEntry, entryFor } from "@/lib/changes/entries/add-entries";
import { fileIn } from "@/lib/changes/folder-file";
import { mergeIndex } from "@/lib/changes/merge/merge-index";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import type { Card } from "@/lib/memory/cards";
import { findImports } from "@/lib/memory/client/imports";
import { ADVISED_LINES } from "@/lib/memory/client/size-limits";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { headingFits } from "@/lib/memory/index/add";
import { contextOf, plainTopOf, topOf } from "@/lib/memory/index/context";
import { insertNode, nodeFrom, setDepth } from "@/lib/memory/index/edit";
import { linksIn, treeOf } from "@/lib/memory/index/entries";
import { entriesByNote, wordsOf } from "@/lib/memory/index/entry-words";
import { textWithContext } from "@/lib/memory/index/excerpt";
import { editIndex } from "@/lib/memory/index/print";
import { type LineRange, nodesOn } from "@/lib/memory/index/remove";
import { type IndexNode, withDescendants } from "@/lib/memory/index/tree";
import { findLinks } from "@/lib/memory/markdown/links";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { fileNameFor, newNoteText } from "@/lib/memory/note/new-note";
import { readNoteFields } from "@/lib/memory/note/note";
import { baseName } from "@/lib/memory/paths";
import { fold } from "@/lib/memory/text/fold";
import { replaceSpans, toLf } from "@/lib/memory/text/text";
import { oneLine, plainText, plural, shorten } from "@/lib/memory/text/words";
import { describeCard, removeCards } from "./cards";

/** Where a promoted rule is written. */
export interface PromotionTarget {
  /** An instruction file, or an agent's memory folder. */
  file: string;
  /** The one real path that the write may land at or under. */
  realFile: string;
  /** Set for an agent. */
  folder?: Folder;
  /** The AGENTS.md files that writing this one would turn off, and that it must therefore import. */
  imports?: string[];
}

const entryOf = ({ folder, path }: Card) =>
  folder.index ? entriesByNote(treeOf(folder.index), folder).get(path) : undefined;

/** For a rule that stood under no heading, so that it joins no list that is there already. */
const OWN_HEADING = "## From memory";

/** The title that the index gives a note, else its name; a file-like name is spelled out. */
export function headingOf(card: Card): string {
  const words = oneLine(wordsOf(entryOf(card)).title || card.title);
  if (words.includes(" ")) return words;
  const spelled = words.replace(/^(?:feedback|user|project|reference)[-_]|\.md$/g, "").replace(/[-_]+/g, " ");
  return spelled.charAt(0).toUpperCase() + spelled.slice(1);
}

/** A fact under the headings and items that give it its meaning. */
function factInContext({ file, lines }: Card): string {
  const tree = treeOf(file);
  const { own } = nodesOn(tree, [{ line: lines?.from ?? 0, endLine: lines?.to ?? 0 }]);
  return textWithContext([...own], plainTopOf(tree)).trim();
}

/** The lines under a note's entry that lead to no other note. */
function linesUnderEntry(card: Card): IndexNode[] {
  const leadsOn = (node: IndexNode) =>
    withDescendants(node).some((part) => linksIn(part).some((link) => linkedPath(card.folder, INDEX_NAME, link)));
  return entryOf(card)?.node.children.filter((child) => !leadsOn(child)) ?? [];
}

/** Whether a text has these words, in this order. */
function hasWordsOf(text: string, words: string): boolean {
  const wordsIn = (own: string): string[] => fold(own).match(/[\p{L}\p{N}]+/gu) ?? [];
  const said = wordsIn(text);
  let at = 0;
  return wordsIn(words).every((word) => (at = said.indexOf(word, at) + 1) > 0);
}

/** Most hooks only repeat their note. One with such a word may narrow it. */
const LIMITS_A_RULE = /\b(?:only|except|unless|never|always|but|apenas|exceto|nunca|sempre)\b/i;

/** The note's description and hook, unless its text says as much. Either may be the only place where a rule is stated. */
function summariesOf(card: Card): string[] {
  const kept: string[] = [];
  const hook = entryOf(card)?.hook ?? "";
  for (const words of [card.note?.description, LIMITS_A_RULE.test(hook) ? hook : null]) {
    const said = card.body.trim() ? [`about ${card.title}`, card.body, ...kept] : kept;
    if (words && !hasWordsOf(said.join(" "), words)) kept.push(words);
  }
  return kept;
}

/** The headings and items over a note's entry that say more than its type does. */
function scopesOf(card: Card): string[] {
  const entry = entryOf(card)?.node;
  const context = entry && card.folder.index ? contextOf(entry, plainTopOf(treeOf(card.folder.index))) : [];
  return context
    .filter((over) => over.kind !== "table" && !(over.depth && headingFits(over, card.note?.type ?? null, true)))
    .map((over) => plainText(over.lines[0] ?? "").replace(/:$/, ""));
}

function noteInContext(card: Card): string {
  const entry = entryOf(card)?.node;
  const wrapped = entry?.lines.slice(1).map((line) => line.trim()) ?? [];
  const under = linesUnderEntry(card).flatMap(withDescendants);
  const [, title, text = ""] = /^(?:#{1,6} +([^\n]*)\n*)?(.*)$/s.exec(card.body.trim()) ?? [];
  const heading = `## ${[...scopesOf(card), title ?? headingOf(card)].join(": ")}`;
  const parts = [...summariesOf(card), text, wrapped.join("\n"), entry ? textWithContext(under, entry).trim() : ""];
  return [heading, ...parts].filter(Boolean).join("\n\n");
}

/** A card as a part of an instruction file. Links to other notes would lead nowhere from there, so they become words. */
export function instructionDraft(card: Card): string {
  const text = card.note ? noteInContext(card) : factInContext(card);
  const links = findLinks(text).filter((link) => link.kind !== "mention" && linkedPath(card.folder, card.path, link));
  return replaceSpans(
    text,
    links.map((link) => ({ ...link, text: link.label || link.target })),
  );
}

/** A card as a note of another folder. */
export function noteDraft(card: Card, now: number): string {
  if (card.note) return card.note.text;
  const name = shorten(card.title, 60);
  const description = shorten(plainText(card.body), 150);
  const body = factInContext(card);
  return newNoteText({ name, description, type: "project", body, modifiedMs: card.dateMs ?? now }, "nested");
}

/** The file with a rule added, each line under its own headings. Unchanged if it says all of that already. */
function withRule(before: string, rule: string): string {
  if (!before.trim()) return `${before}${rule}\n`;
  // As a title, a top heading would be left out.
  const text = editIndex(rule, ({ root }) => {
    for (const node of root.children) if (node.depth === 1) setDepth(node, 2);
  });
  const merged = mergeIndex(before, text);
  return merged === before || text.startsWith("#") ? merged : mergeIndex(before, `${OWN_HEADING}\n\n${text}`);
}

function addInstruction(plan: PlanBuilder, { file, imports = [] }: PromotionTarget, text: string): void {
  const name = baseName(file);
  const before = plan.text(file) ?? "";
  const ruled = withRule(before, text);
  if (ruled === before) {
    plan.notice(`${name} already says this, so nothing is added to it.`);
    return;
  }
  const after = editIndex(ruled, (tree) => {
    for (const path of imports.toReversed()) insertNode(topOf(tree), nodeFrom(`@${path}`), 0);
  });
  plan.save(file, after);

  if (imports.length) {
    plan.notice(
      `A ${name} stops AGENTS.md from loading, so this one imports it. Started in a sub-folder, Claude asks before following that import.`,
    );
  }
  const lines = after.split("\n").length - 1;
  if (lines > ADVISED_LINES) plan.notice(`${name} will have ${lines} lines. The advice is under ${ADVISED_LINES}.`);
  for (const { target } of findImports(text).slice(0, 3)) {
    plan.notice(`In ${name}, @${target} imports a file. Put it in backticks if you mean the words.`);
  }
}

function addAgentNote(plan: PlanBuilder, folder: Folder, card: Card, text: string): void {
  const fields = readNoteFields(text, plan.now, plan.now);
  const isTaken = (path: string) => plan.exists(fileIn(folder, path));
  const path = fileNameFor(fields.name ?? card.title, fields.type, conventionsOf(folder), isTaken);
  if (text === card.note?.text.trim()) plan.copy(card.file.file, fileIn(folder, path));
  else plan.save(fileIn(folder, path), `${text}\n`);
  addEntry(plan, folder, entryFor(folder, { ...fields, path, text }), fields.type);
}

/** The lines under a note's entry that the rule has taken along, and that may therefore leave the index. */
function linesTakenAlong(card: Card, rule: string): LineRange[] {
  const isTaken = ({ lines }: IndexNode) => oneLine(rule).includes(oneLine(lines.join(" ")));
  return (card.note ? linesUnderEntry(card) : [])
    .map(withDescendants)
    .flatMap((nodes) => (nodes.every(isTaken) ? nodes : []))
    .map(({ line }) => ({ line, endLine: line }));
}

/** Writes one rule in a place with a wider reach and, unless they are to stay, removes the cards it came from. */
export function promote(
  plan: PlanBuilder,
  cards: [Card, ...Card[]],
  to: PromotionTarget,
  { text, keepSource }: { text: string; keepSource: boolean },
): string {
  const rule = toLf(text).trim();
  if (!rule) throw new UserError("bad-request", "There is no text to promote.");
  for (const { file } of cards) plan.expect(file.file, file.version);
  plan.allow(to.realFile);
  if (to.folder) addAgentNote(plan, to.folder, cards[0], rule);
  else addInstruction(plan, to, rule);
  if (!keepSource) removeCards(plan, cards, (card) => linesTakenAlong(card, rule));

  const what = cards.length > 1 ? `${plural(cards.length, "copy", "copies")} of a rule` : describeCard(cards[0]);
  return `Promote ${what} to ${to.folder ? `the ${to.folder.name} agent` : baseName(to.file)}`;
}
