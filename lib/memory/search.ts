import { matchSpans, termsOf } from "./fold";
import { type Group, groupOf } from "./groups";
import { reachOf } from "./index/reach";
import { memoize } from "./memoize";
import { INDEX_NAME, type Model } from "./model";
import { baseName } from "./paths";
import { type Searchable, searchablesOf } from "./searchable";
import { lineAt } from "./text";
import { escapeRegExp, shorten } from "./words";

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

export interface SearchOptions {
  limit?: number;
  groups?: string[];
  folderId?: string | null;
  /** Only notes have one. */
  reach?: string | null;
  /** Epoch milliseconds, both ends included. */
  range?: [from: number, to: number] | null;
}

/** Words side by side rank higher. With more matches than this, only names and descriptions are read for that. */
const MOST_READ_FOR_PHRASE = 1000;
const EXCERPT = 220;
const LINES_TRIED = 40;

const patternOf = (term: string) => new RegExp(escapeRegExp(term), "i");

/** The last search of a model. Typing one more letter can only narrow it. */
const lastSearch = memoize((_: Model) => ({ terms: [] as string[], matched: null as Searchable[] | null }));

/** Files that hold every term, best first. Scanning the text costs less than keeping an index. */
export function search(model: Model, query: string, { limit = Infinity, groups = [], ...filters }: SearchOptions = {}) {
  const terms = termsOf(query);
  const last = lastSearch(model);
  const isNarrower = last.terms.every((old) => terms.some((term) => term.includes(old)));
  const candidates = terms.length ? (isNarrower && last.matched) || searchablesOf(model) : [];
  const [scoreOf, passes] = [scorer(terms), filterOf(model, filters)];
  const counts = new Map<Group, number>();
  const [matched, shown]: [Searchable[], { item: Searchable; score: number }[]] = [[], []];
  for (const item of candidates) {
    const score = scoreOf(item);
    if (!score) continue;
    matched.push(item);
    if (passes && !passes(item)) continue;
    const group = groupOf({ kind: item.kind, type: item.note?.type ?? null });
    counts.set(group, (counts.get(group) ?? 0) + 1);
    // The fraction puts the newer file first among equals.
    if (!groups.length || groups.includes(group)) shown.push({ item, score: score + item.source.mtimeMs / 1e14 });
  }
  if (terms.length) Object.assign(last, { terms, matched });

  if (terms.length > 1) {
    const [phrase, isFew] = [patternOf(terms.join(" ")), shown.length <= MOST_READ_FOR_PHRASE];
    for (const match of shown) {
      const { title, description } = match.item;
      if (phrase.test(title) || phrase.test(description) || (isFew && match.item.find(phrase))) match.score += 6;
    }
  }

  const least = Float64Array.from(shown.map(({ score }) => score)).sort()[shown.length - limit] ?? -Infinity;
  const best = shown.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score);
  const hits = best.slice(0, limit).map(({ item }): SearchHit => {
    const { source, folderId, note, kind } = item;
    const [title, path] = [note?.name ?? baseName(source.file), note?.path ?? (folderId ? INDEX_NAME : null)];
    return { file: source.file, ...bestLine(item, terms), kind, title, type: note?.type ?? null, folderId, path };
  });
  return { hits, total: shown.length, counts: [...counts] };
}

/** Null when nothing is filtered, which spares the search loop a call. */
function filterOf(model: Model, { folderId, reach, range }: SearchOptions): ((item: Searchable) => boolean) | null {
  if (!folderId && !reach && !range) return null;
  const folders = new Map(model.folders.map((folder) => [folder.id, folder]));
  return (item) => {
    const dateMs = item.note?.modifiedMs ?? item.source.mtimeMs;
    if ((folderId && item.folderId !== folderId) || (range && (dateMs < range[0] || dateMs > range[1]))) return false;
    const folder = folders.get(item.folderId ?? "");
    return !reach || (folder && item.note && reachOf(folder).get(item.note.path)?.reach) === reach;
  };
}

/** Zero for a file that lacks a term. */
function scorer(terms: string[]): (item: Searchable) => number {
  const patterns = terms.map((term) => ({ term, pattern: patternOf(term) }));
  return (item) => {
    let score = 0;
    for (const { term, pattern } of patterns) {
      const [found, inTitle] = [item.find(pattern), item.title.includes(term)];
      if (!found && !inTitle) return 0;
      score += (inTitle ? 8 : item.description.includes(term) ? 4 : 1) + (found === "word" ? 2 : 0);
    }
    return score;
  };
}

/** The first line with the most terms on it. */
function bestLine(item: Searchable, terms: string[]): { line: number; excerpt: string } {
  const text = item.text.toLowerCase();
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
  const whole = item.source.text.split("\n", line).at(-1) ?? "";
  if (whole.length <= EXCERPT) return { line, excerpt: whole.trim() };
  // Folding can change lengths, so the column only says roughly where to look.
  const near = Math.max(0, best.at - text.lastIndexOf("\n", best.at) - 400);
  const found = near + (matchSpans(whole.slice(near, near + 800), terms)[0]?.start ?? 0);
  const from = Math.max(0, found - 60);
  const tail = whole.slice(from, from + EXCERPT + 1).replace(/^[\udc00-\udfff]/, "");
  return { line, excerpt: (from ? "…" : "") + shorten(tail, EXCERPT).trim() };
}
