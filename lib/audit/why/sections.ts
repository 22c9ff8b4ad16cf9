import type { Entry } from "@/lib/memory/index/entries";
import { fold } from "@/lib/memory/text/fold";
import { type Match, type Weight, weigh } from "./match";
import { type Term, termsIn } from "./question";

export interface Section {
  heading: Entry | null;
  /** The words of its heading and of those above it, outermost first. */
  titles: string[];
  entries: Entry[];
}

export function sectionsOf(entries: Entry[]): Section[] {
  const sections: Section[] = [{ heading: null, titles: [], entries: [] }];
  let headings: Entry[] = [];
  for (const entry of entries) {
    if (entry.kind !== "heading") {
      sections.at(-1)?.entries.push(entry);
      continue;
    }
    headings = [...headings.filter(({ depth }) => depth < entry.depth), entry];
    sections.push({ heading: entry, titles: headings.map(({ text }) => text.replace(/^#+\s*/, "")), entries: [] });
  }
  return sections;
}

interface Said {
  entry: Entry;
  /** Its heading, unless that is the title of the whole file. */
  title: string | undefined;
  weight: Weight;
  closeness: Match["closeness"];
}

/** The entries that answer a question, each read under its headings. A heading that answers alone does so once. */
export function saidIn(sections: Section[], terms: Term[]): Said[] {
  return sections.flatMap(({ heading, titles, entries }) => {
    const above = titles.join(" ");
    const own = titles.at(-1) ?? "";
    const isInHeading = termsIn(fold(own), terms).length > 0;
    const title = heading && (heading.depth > 1 || isInHeading) ? own : undefined;
    const holdingWords = entries.filter(({ text }) => termsIn(fold(text), terms).length);
    const isAbout = termsIn(fold(own), terms).length === terms.length;
    const standsForAll = isAbout || (isInHeading && !holdingWords.length);
    const candidates = standsForAll ? entries.slice(0, 1) : holdingWords;
    return candidates.flatMap((entry): Said | [] => {
      const weight = weigh(`${above} ${entry.text}`, terms);
      if (!weight) return [];
      const rest = weight.found.filter((term) => !termsIn(fold(above), [term]).length);
      return { entry, title, weight, closeness: isAbout ? "heading" : areClose(entry.text, rest) ? "close" : "apart" };
    });
  });
}

const CHARS_BETWEEN_WORDS = 40;

function areClose(text: string, terms: Term[]): boolean {
  const folded = fold(text);
  const places = terms.map(({ pattern }) => folded.search(pattern));
  return terms.length < 2 || Math.max(...places) - Math.min(...places) <= CHARS_BETWEEN_WORDS * terms.length;
}
