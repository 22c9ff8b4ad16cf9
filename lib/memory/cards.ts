import { createHash } from "node:crypto";
import { isArchived } from "./archive";
import { UserError } from "./errors";
import { entriesOf } from "./index/entries";
import { type Fact, factsOf, statesFact } from "./index/facts";
import { findFolder } from "./lookup";
import { type Folder, INDEX_NAME, type Model, type Note, type TextFile } from "./model";
import { bodyOf } from "./note/frontmatter";
import { stemOf } from "./paths";
import { oneLine, plainText, shorten } from "./text/words";
import { memoize } from "./util/memoize";
import { mapInSteps, type Steps } from "./util/steps";

/** One thing that Claude remembers: a note, or a fact or section written straight in an index. */
export interface Card {
  /** `FOLDER/path` for a note. `FOLDER#key` for a fact, whose line moves as others go. */
  id: string;
  /** A hash of what it says. Stamps, line endings and the note's name do not count. */
  key: string;
  folder: Folder;
  kind: "note" | Fact["kind"];
  path: string;
  file: TextFile;
  note: Note | null;
  lines: { from: number; to: number } | null;
  title: string;
  /** Without frontmatter. */
  body: string;
  /** Null for a fact with no date in it: the index's own date says nothing of one line. */
  dateMs: number | null;
}

const hash = (...parts: (string | null)[]) => createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 24);
const contentOf = memoize(({ text, type, description }: Note) => {
  const body = bodyOf(text);
  return { body, key: hash(type, description, body.trim()) };
});

/** Stands for a set of cards, in any order. */
export const groupKeyOf = (cards: Card[]) => hash("group", ...cards.map(({ key }) => key).sort());

/** Stands for a card's place, to tell a note that changed since it was kept from one that was never seen. */
export const placeKeyOf = (card: Card) => hash("place", card.folder.id, card.note ? card.path : card.title);

/** What must still hold when the user's choice arrives. A fact's id already says it. */
export const versionOf = (card: Card) => card.note?.version ?? card.key;

function noteCard(folder: Folder, note: Note): Card {
  return {
    id: `${folder.id}/${note.path}`,
    folder,
    kind: "note",
    path: note.path,
    file: note,
    note,
    lines: null,
    dateMs: note.writtenMs,
    ...contentOf(note),
    title: shorten(note.name ?? stemOf(note.path), 200),
  };
}

function factCard(folder: Folder, index: TextFile, fact: Omit<Fact, "summary">): Card {
  const key = hash(oneLine(fact.markedText));
  return {
    id: `${folder.id}#${key}`,
    key,
    folder,
    kind: fact.kind,
    path: INDEX_NAME,
    file: index,
    note: null,
    lines: { from: fact.line, to: fact.endLine },
    title: fact.title,
    body: fact.text,
    dateMs: fact.dateFrom === "text" ? fact.dateMs : null,
  };
}

const byId = (cards: Card[]) => new Map(cards.map((card) => [card.id, card]));

const cardTable = memoize((folder: Folder) => {
  const { index, notes } = folder;
  const facts = index ? factsOf(index).map((fact) => factCard(folder, index, fact)) : [];
  return byId([...notes.filter((note) => !note.problem).map((note) => noteCard(folder, note)), ...facts]);
});

/** When a section's last pointer goes, its facts become one card. A review under way still holds them one by one. */
const looseFacts = memoize((folder: Folder) => {
  const { index } = folder;
  if (!index) return byId([]);
  const facts = entriesOf(index).filter(statesFact);
  const undated = { kind: "fact", dateMs: 0, dateFrom: "mtime" } as const;
  return byId(
    facts.map((fact) =>
      factCard(folder, index, {
        ...fact,
        ...undated,
        markedText: fact.text,
        title: shorten(plainText(fact.text), 120),
      }),
    ),
  );
});

/** What is archived is no longer up for review. */
export const cardsOf = (folder: Folder): Card[] =>
  [...cardTable(folder).values()].filter(({ note }) => !note || !isArchived(folder, note));

/** As `cardsOf`, for folders that may hold thousands of notes that have not been hashed yet. */
export function* cardsInSteps(folders: Folder[]): Steps<Card[]> {
  const cards: Card[][] = [];
  for (const folder of folders) {
    yield* mapInSteps(folder.notes, contentOf);
    cards.push(cardsOf(folder));
    yield;
  }
  return cards.flat();
}

/** Each fact of an index as a card of its own, also those inside a section. */
export const singleFactsOf = (folder: Folder): Card[] => [...looseFacts(folder).values()];

const factCardsOf = memoize((folder: Folder) => cardsOf(folder).filter(({ lines }) => lines));

/** The card of a note, or of the fact on a line of the index. */
export function cardAt(folder: Folder, path: string, line = 0): Card | undefined {
  if (path !== INDEX_NAME) return cardTable(folder).get(`${folder.id}/${path}`);
  return factCardsOf(folder).find(({ lines }) => lines && lines.from <= line && line <= lines.to);
}

export function findCard(model: Model, id: string): Card | undefined {
  const folder = findFolder(model, /^[^/#]*/.exec(id)?.[0] ?? null);
  return folder && (cardTable(folder).get(id) ?? looseFacts(folder).get(id));
}

/** A card as the user saw it. */
export interface CardRef {
  id: string;
  version?: string;
}

export function getCard(model: Model, { id, version }: CardRef): Card {
  const card = findCard(model, id);
  if (!card) throw new UserError("not-found", "This memory was changed or removed meanwhile. Nothing was done.");
  if (version && version !== versionOf(card)) {
    throw new UserError("conflict", `${card.file.file} changed on disk since it was shown. Nothing was done.`);
  }
  return card;
}
