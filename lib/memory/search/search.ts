import type { Group } from "@/lib/memory/groups";
import { noteLabel } from "@/lib/memory/index/reach";
import { INDEX_NAME, type Model } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { localMoment } from "@/lib/memory/text/dates";
import { termsOf } from "@/lib/memory/text/fold";
import { bestLine } from "./best-line";
import { type Searchable, searchablesOf } from "./searchable";
import { compileTerm } from "./term";
import { scoreTerms } from "./term-scores";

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

/** Files that hold every term, each with its score. Scanning the text costs less than keeping an index. */
export function scoredMatches(model: Model, terms: string[], { groups = [], ...filters }: SearchOptions = {}) {
  const items = searchablesOf(model);
  const scores = scoreTerms(model, terms);
  const passes = filterOf(model, filters);
  const counts = new Map<Group, number>();
  const shown: { item: Searchable; score: number }[] = [];
  items.forEach((item, i) => {
    const score = scores[i];
    if (!score || (passes && !passes(item))) return;
    counts.set(item.group, (counts.get(item.group) ?? 0) + 1);
    if (!groups.length || groups.includes(item.group)) shown.push({ item, score: score + item.recency });
  });

  if (terms.length > 1) {
    // Without `broken`: a few points are not worth folding a whole file.
    const { text, pattern } = compileTerm(terms.join(" "));
    const isFew = shown.length <= MOST_READ_FOR_PHRASE;
    for (const match of shown) {
      const { title, description } = match.item;
      if (pattern.test(title) || pattern.test(description) || (isFew && match.item.find({ text, pattern })))
        match.score += 6;
    }
  }

  return { shown, counts };
}

/** The best matches, each with the line to show. */
export function search(model: Model, query: string, { limit = Infinity, ...filters }: SearchOptions = {}) {
  const terms = termsOf(query);
  const { shown, counts } = scoredMatches(model, terms, filters);
  const compiled = terms.map(compileTerm);
  const hits = bestOf(shown, limit).map(({ item }): SearchHit => {
    const { source, folderId, note, kind } = item;
    const title = note?.name ?? baseName(source.file);
    const path = note?.path ?? (folderId ? INDEX_NAME : null);
    return { file: source.file, ...bestLine(item, compiled), kind, title, type: note?.type ?? null, folderId, path };
  });
  return { hits, total: shown.length, counts: [...counts] };
}

/** The highest scores, in order, without sorting the thousands that one letter matches. */
function bestOf<T extends { score: number }>(matches: T[], limit: number): T[] {
  const cutBack = (some: T[]) => some.sort((a, b) => b.score - a.score).slice(0, limit);
  let best: T[] = [];
  let least = -Infinity;
  for (const match of matches) {
    if (match.score <= least || best.push(match) < limit * 2) continue;
    best = cutBack(best);
    least = best.at(-1)?.score ?? least;
  }
  return cutBack(best);
}

/** Null when nothing is filtered, which spares the search loop a call. */
function filterOf(model: Model, { folderId, reach, range }: SearchOptions): ((item: Searchable) => boolean) | null {
  if (!folderId && !reach && !range) return null;
  const folders = new Map(model.folders.map((folder) => [folder.id, folder]));
  return (item) => {
    const dateMs = localMoment(item.note?.writtenMs ?? item.source.committedMs ?? item.source.mtimeMs);
    if ((folderId && item.folderId !== folderId) || (range && (dateMs < range[0] || dateMs > range[1]))) return false;
    const folder = folders.get(item.folderId ?? "");
    return !reach || (folder && item.note && noteLabel(folder, item.note.path)) === reach;
  };
}
