import { type Group, groupOf } from "@/lib/memory/groups";
import { instructionFiles } from "@/lib/memory/lookup";
import type { Folder, Model, Note, TextFile } from "@/lib/memory/model";
import { fold } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";

/** Outside ASCII, dashes, arrows, symbols, kana, Han and Hangul, folding may change more than a letter's case. */
const FOLDS =
  /[^\0-\x7f·×\u2012-\u2015\u201c\u201d\u2022\u2190-\u21ff\u2500-\u27bf\u3001-\u3011\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]/g;

/** A file, ready to be searched. Most text needs no folding, so it is matched in place and costs no copy. */
export class Searchable {
  readonly title: string;
  readonly description: string;
  readonly group: Group;
  /** A fraction that puts the newer file first among equals. */
  readonly recency: number;
  private folded: string | undefined;

  constructor(
    readonly source: TextFile,
    readonly kind: "note" | "index" | "instructions",
    readonly folderId: string | null,
    readonly note: Note | null = null,
  ) {
    this.title = note ? fold(`${note.name ?? ""} ${note.path}`) : "";
    this.description = fold(note?.description ?? "");
    this.group = groupOf({ kind, type: note?.type ?? null });
    this.recency = source.mtimeMs / 1e14;
  }

  /** Folded but for letter case, with line breaks where the file has them. Made anew each time. */
  get text(): string {
    return this.foldedLines ? fold(this.source.text) : this.source.text;
  }

  /** Only the lines that folding changes, folded. */
  get foldedLines(): string {
    return (this.folded ??= foldChangedLines(this.source.text));
  }

  /** Whether the text holds a term, and if so whether its first match starts a word. `pattern` ignores case. */
  find(pattern: RegExp): "word" | "inside" | null {
    let { text } = this.source;
    let at = text.search(pattern);
    if (at === -1 && this.foldedLines) at = (text = this.foldedLines).search(pattern);
    if (at === -1) return null;
    const before = text.charCodeAt(at - 1) | 32;
    return before >= 97 && before <= 122 ? "inside" : "word";
  }
}

function foldChangedLines(text: string): string {
  let lines = "";
  FOLDS.lastIndex = 0;
  while (FOLDS.test(text)) {
    const at = FOLDS.lastIndex - 1;
    FOLDS.lastIndex = text.indexOf("\n", at) + 1 || text.length;
    lines += text.slice(text.lastIndexOf("\n", at) + 1, FOLDS.lastIndex);
  }
  return lines && fold(lines);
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
