import { fold, matchSpans, termsOf } from "./fold";
import { type Group, groupOf } from "./groups";
import { instructionFiles } from "./lookup";
import { memoize } from "./memoize";
import { INDEX_NAME, type Model, type Note, type TextFile } from "./model";
import { baseName } from "./paths";
import { lineAt } from "./text";
import { shorten } from "./words";

export interface SearchHit {
  file: string;
  line: number;
  excerpt: string;
  kind: "note" | "index" | "instructions";
  title: string;
  type: string | null;
  /** With `path`, for a note or an index. */
  folderId: string | null;
  path: string | null;
}

const EXCERPT = 220;
const LINES_TRIED = 40;

export const foldedText = memoize((file: TextFile) => fold(file.text));
const foldedHead = memoize((note: Note) => ({
  title: fold(`${note.name ?? ""} ${note.path}`),
  description: fold(note.description ?? ""),
}));

/** Does the work that the first search would, for one file. */
export function prepareSearch(note: Note): void {
  foldedText(note);
  foldedHead(note);
}

/** Files that hold every term, best first. Scanning folded text costs less than keeping an index. */
export function search(model: Model, query: string, { limit = Infinity, groups = [] as string[] } = {}) {
  const counts = new Map<Group, number>();
  const terms = termsOf(query);
  const matches: {
    source: TextFile;
    folderId: string | null;
    note: Note | null;
    kind: SearchHit["kind"];
    score: number;
  }[] = [];
  const phrase = terms.join(" ");
  const consider = (source: TextFile, folderId: string | null, note: Note | null) => {
    const [text, head] = [foldedText(source), note && foldedHead(note)];
    let score = 0;
    for (const term of terms) {
      const at = text.indexOf(term);
      const inTitle = head?.title.includes(term);
      if (at === -1 && !inTitle) return;
      const startsWord = at === 0 || (at > 0 && /\W/.test(text.charAt(at - 1)));
      score += (inTitle ? 8 : head?.description.includes(term) ? 4 : 1) + (startsWord ? 2 : 0);
    }
    if (terms.length > 1 && text.includes(phrase)) score += 6;
    const kind = note ? "note" : folderId ? "index" : "instructions";
    const group = groupOf({ kind, type: note?.type ?? null });
    counts.set(group, (counts.get(group) ?? 0) + 1);
    if (!groups.length || groups.includes(group)) matches.push({ source, folderId, note, kind, score });
  };
  if (terms.length) {
    for (const folder of model.folders) {
      for (const note of folder.notes) consider(note, folder.id, note);
      if (folder.index) consider(folder.index, folder.id, null);
    }
    for (const instruction of instructionFiles(model).values()) consider(instruction, null, null);
  }
  matches.sort((a, b) => b.score - a.score || b.source.mtimeMs - a.source.mtimeMs);

  const hits = matches.slice(0, limit).map(
    ({ source, folderId, note, kind }): SearchHit => ({
      file: source.file,
      ...bestLine(source, terms),
      kind,
      title: note?.name ?? baseName(source.file),
      type: note?.type ?? null,
      folderId,
      path: note?.path ?? (folderId ? INDEX_NAME : null),
    }),
  );
  return { hits, total: matches.length, counts: [...counts] };
}

/** The first line with the most terms on it. */
function bestLine(file: TextFile, terms: string[]): { line: number; excerpt: string } {
  const text = foldedText(file);
  let best = { at: 0, count: 0 };
  for (const term of terms) {
    for (let at = text.indexOf(term), tried = 0; at !== -1 && tried < LINES_TRIED; tried++) {
      const end = text.indexOf("\n", at) + 1 || text.length;
      const line = text.slice(text.lastIndexOf("\n", at) + 1, end);
      const count = terms.filter((other) => line.includes(other)).length;
      if (count > best.count) best = { at, count };
      at = count === terms.length ? -1 : text.indexOf(term, end);
    }
  }
  const line = lineAt(text, best.at);
  const whole = file.text.split("\n", line).at(-1) ?? "";
  if (whole.length <= EXCERPT) return { line, excerpt: whole.trim() };
  // Folding can change lengths, so the column only says roughly where to look.
  const near = Math.max(0, best.at - text.lastIndexOf("\n", best.at) - 400);
  const found = near + (matchSpans(whole.slice(near, near + 800), terms)[0]?.start ?? 0);
  const from = Math.max(0, found - 60);
  const tail = whole.slice(from, from + EXCERPT + 1).replace(/^[\udc00-\udfff]/, "");
  return { line, excerpt: (from ? "…" : "") + shorten(tail, EXCERPT).trim() };
}
