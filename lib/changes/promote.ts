import type { Card } from "@/lib/memory/cards";
import { findImports } from "@/lib/memory/client/imports";
import { ADVISED_LINES } from "@/lib/memory/client/load";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { findPointer, linesUnder, wordsOf } from "@/lib/memory/index/entry-words";
import { findLinks } from "@/lib/memory/markdown/links";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import type { Folder } from "@/lib/memory/model";
import { fileNameFor, newNoteText } from "@/lib/memory/note/new-note";
import { readNoteFields } from "@/lib/memory/note/note";
import { baseName } from "@/lib/memory/paths";
import { replaceSpans, toLf } from "@/lib/memory/text";
import { oneLine, plainText, plural, shorten } from "@/lib/memory/words";
import { addEntry, entryFor } from "./add-entries";
import { describeCard, removeCards } from "./cards";
import { fileIn } from "./folder-file";
import type { PlanBuilder } from "./plan-builder";

/** Where a promoted rule is written. */
export interface Destination {
  /** An instruction file, or an agent's memory folder. */
  file: string;
  /** The one real path that the write may land at or under. */
  realFile: string;
  /** Set for an agent. */
  folder?: Folder;
  /** The AGENTS.md files that writing this one would turn off, and that it must therefore import. */
  imports?: string[];
}

const entryOf = ({ folder, path }: Card) => findPointer(folder.index?.text ?? "", folder, path);

/** The title that the index gives a note, else its name; a file-like name is spelled out. */
export function headingOf(card: Card): string {
  const words = oneLine(wordsOf(entryOf(card)).title || card.title);
  if (words.includes(" ")) return words;
  const spelled = words.replace(/^(?:feedback|user|project|reference)[-_]|\.md$/g, "").replace(/[-_]+/g, " ");
  return spelled.charAt(0).toUpperCase() + spelled.slice(1);
}

/** A card as a part of an instruction file. Links to other notes would lead nowhere from there, so they become words. */
export function instructionDraft(card: Card): string {
  const links = findLinks(card.body).filter(
    (link) => link.kind !== "mention" && linkedPath(card.folder, card.path, link),
  );
  const own = replaceSpans(
    card.body,
    links.map((link) => ({ ...link, text: link.label || link.target })),
  ).trim();
  // The entry goes with the note, so what is written under it must not be left behind.
  const entry = card.note ? entryOf(card) : undefined;
  const body = [own, linesUnder(entry).join("\n").replace(/^ {2}/gm, "")].filter(Boolean).join("\n\n");
  if (!card.note || /^#{2,6} /.test(body)) return body;
  if (body.startsWith("# ")) return `#${body}`;
  return `## ${headingOf(card)}\n\n${body || (card.note.description ?? "")}`;
}

/** A card as a note of another folder. */
export function noteDraft(card: Card, now: number): string {
  if (card.note) return card.note.text;
  const [name, description] = [shorten(card.title, 60), shorten(plainText(card.body), 150)];
  return newNoteText({ name, description, type: "project", body: card.body, modifiedMs: card.dateMs ?? now }, "nested");
}

function addInstruction(plan: PlanBuilder, { file, imports = [] }: Destination, text: string): void {
  const name = baseName(file);
  const before = plan.text(file) ?? "";
  if (`\n${before}\n`.includes(`\n${text}\n`)) {
    plan.notice(`${name} already says this, so nothing is added to it.`);
    return;
  }
  const gap = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const after = `${before}${gap}${imports.map((path) => `@${path}\n\n`).join("")}${text}\n`;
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

/** Writes one rule in a place with a wider reach and, unless they are to stay, removes the cards it came from. */
export function promote(
  plan: PlanBuilder,
  cards: [Card, ...Card[]],
  to: Destination,
  { text, keepSource }: { text: string; keepSource: boolean },
): string {
  const rule = toLf(text).trim();
  if (!rule) throw new UserError("bad-request", "There is no text to promote.");
  for (const { file } of cards) plan.expect(file.file, file.version);
  plan.allow(to.realFile);
  if (to.folder) addAgentNote(plan, to.folder, cards[0], rule);
  else addInstruction(plan, to, rule);
  if (!keepSource) removeCards(plan, cards);

  const what = cards.length > 1 ? `${plural(cards.length, "copy", "copies")} of a rule` : describeCard(cards[0]);
  return `Promote ${what} to ${to.folder ? `the ${to.folder.name} agent` : baseName(to.file)}`;
}
