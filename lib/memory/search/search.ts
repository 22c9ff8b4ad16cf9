import { INDEX_NAME, type Model } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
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

/** Words side by side rank higher. With more matches than this, only names and descriptions are read for that. */
const MOST_READ_FOR_PHRASE = 1000;

/** Files that hold every term, each with its score. Scanning the text costs less than keeping an index. */
export function scoredMatches(model: Model, terms: string[]) {
  const scores = scoreTerms(model, terms);
  const matches: { item: Searchable; score: number }[] = [];
  searchablesOf(model).forEach((item, i) => {
    const score = scores[i];
    if (score) matches.push({ item, score: score + item.recency });
  });

  if (terms.length > 1) {
    // Without `broken`: a few points are not worth folding a whole file.
    const { text, pattern } = compileTerm(terms.join(" "));
    const isFew = matches.length <= MOST_READ_FOR_PHRASE;
    for (const match of matches) {
      const { title, description } = match.item;
      if (pattern.test(title) || pattern.test(description) || (isFew && match.item.find({ text, pattern })))
        match.score += 6;
    }
  }

  return matches;
}

/** The best matches, each with the line to show. */
export function search(model: Model, query: string, { limit = Infinity } = {}) {
  const terms = termsOf(query);
  const matches = scoredMatches(model, terms);
  const compiled = terms.map(compileTerm);
  const hits = bestOf(matches, limit).map(({ item }): SearchHit => {
    const { source, folderId, note, kind } = item;
    const title = note?.name ?? baseName(source.file);
    const path = note?.path ?? (folderId ? INDEX_NAME : null);
    return { file: source.file, ...bestLine(item, compiled), kind, title, type: note?.type ?? null, folderId, path };
  });
  return { hits, total: matches.length };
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
