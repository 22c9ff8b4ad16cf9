import { instructionFiles } from "@/lib/memory/lookup";
import type { Folder, Model, Note, TextFile } from "@/lib/memory/model";
import { bodyStartOf } from "@/lib/memory/note/frontmatter";
import { fold } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";
import type { Term } from "./term";

/** Outside ASCII, dashes, arrows, symbols, emoji, kana, Han and Hangul, folding may change more than a letter's case. */
const FOLDS =
  /[^\0-\x7f·×§≤≥\u2012-\u2015\u201c\u201d\u2022\u2190-\u21ff\u2500-\u27bf\u3001-\u3011\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3\ud800-\udfff]/g;

/** In frontmatter: the keys that every note has, and the values that the client stamps on it. */
const BOOKKEEPING =
  /(?:^|[{,])[ \t]*"?(?:(?:node_type|originSessionId|modified)"?:[^,}\n]*|(?:name|description|metadata|type)"?:)|^---.*/gim;

/** A file, ready to be searched. Most text needs no folding, so it is matched in place and costs no copy. */
export class Searchable {
  readonly title: string;
  readonly description: string;
  /** A fraction that puts the newer file first among equals. */
  readonly recency: number;
  /** A slice, which shares its characters with the file's text. */
  private readonly body: string;
  private readonly bodyStart: number;
  private ownHead: string | undefined;
  private folded: string | undefined;

  constructor(
    readonly source: TextFile,
    readonly kind: "note" | "index" | "instructions",
    readonly folderId: string | null,
    readonly note: Note | null = null,
  ) {
    this.title = note ? fold(`${note.name ?? ""} ${note.path}`) : "";
    this.description = fold(note?.description ?? "");
    this.recency = source.mtimeMs / 1e14;
    this.bodyStart = note ? bodyStartOf(note.text) : 0;
    this.body = source.text.slice(this.bodyStart);
  }

  /** The frontmatter without its bookkeeping, line for line. */
  private get head(): string {
    return (this.ownHead ??= this.source.text.slice(0, this.bodyStart).replace(BOOKKEEPING, ""));
  }

  /** All that is searched, with line breaks where the file has them. */
  get unfolded(): string {
    return this.head + this.body;
  }

  /** The same, folded but for letter case. Made anew each time. */
  get text(): string {
    return this.foldedLines ? fold(this.unfolded) : this.unfolded;
  }

  /** Only the lines that folding changes, folded. */
  get foldedLines(): string {
    return (this.folded ??= foldChangedLines(this.source.text, this.bodyStart));
  }

  private findInHead(pattern: RegExp): Found {
    const mayHold = this.ownHead !== undefined || pattern.test(this.source.text.slice(0, this.bodyStart));
    return mayHold ? findIn(this.head, pattern) : null;
  }

  /** Whether the text holds a term, and if so whether its first match starts a word. */
  find({ pattern, broken }: Term): Found {
    const plain = findIn(this.body, pattern) ?? this.findInHead(pattern);
    if (plain || !this.foldedLines) return plain;
    return findIn(this.foldedLines, pattern) ?? (broken?.test(this.foldedLines) ? findIn(this.text, pattern) : null);
  }
}

export type Found = "word" | "inside" | null;

export function findIn(text: string, pattern: RegExp): Found {
  const at = text.search(pattern);
  if (at === -1) return null;
  const before = text.charCodeAt(at - 1) | 32;
  return before >= 97 && before <= 122 ? "inside" : "word";
}

/** Each line stands between NULs, so that no phrase runs from one into a line that was not its neighbour. */
function foldChangedLines(text: string, bodyStart: number): string {
  let lines = "";
  FOLDS.lastIndex = 0;
  while (FOLDS.test(text)) {
    const at = FOLDS.lastIndex - 1;
    FOLDS.lastIndex = text.indexOf("\n", at) + 1 || text.length;
    const line = text.slice(text.lastIndexOf("\n", at) + 1, FOLDS.lastIndex);
    lines += `\0${at < bodyStart ? line.replace(BOOKKEEPING, "") : line}`;
  }
  return lines && fold(`${lines}\0`);
}

const ofNote = new WeakMap<Note, Searchable>();

export function searchableNote(note: Note, folderId: string): Searchable {
  const searchable = ofNote.get(note) ?? new Searchable(note, "note", folderId, note);
  ofNote.set(note, searchable);
  return searchable;
}

export const searchablesIn = memoize(({ id, index, notes }: Folder) => [
  ...notes.map((note) => searchableNote(note, id)),
  ...(index ? [new Searchable(index, "index", id)] : []),
]);

const searchableInstruction = memoize((file: TextFile) => new Searchable(file, "instructions", null));

export const searchablesOf = memoize((model: Model) =>
  model.folders.flatMap(searchablesIn).concat([...instructionFiles(model).values()].map(searchableInstruction)),
);
