import { type Entry, entriesOf, treeOf } from "@/lib/memory/index/entries";
import { ancestorsOf, descendantsOf, textOf } from "@/lib/memory/index/tree";
import { fold } from "@/lib/memory/text/fold";
import { type Match, type Weight, weigh } from "./match";
import { type Term, termsIn } from "./question";

export interface Section {
  heading: Entry | null;
  /** The words of its heading and of those above it, outermost first. */
  titles: string[];
  entries: Entry[];
}

const isComment = ({ nodes }: Entry) => nodes[0].kind === "comment";

/** A comment is no entry of an index, but it may be the very place where the words were lost. */
function entriesAndComments(file: { text: string }): Entry[] {
  const entries = entriesOf(file);
  const inEntries = new Set(entries.flatMap(({ nodes }) => nodes));
  const comments = descendantsOf(treeOf(file).root)
    .filter((node) => node.kind === "comment" && !inEntries.has(node))
    .map((node): Entry => {
      const { line, lines } = node;
      const endLine = line + lines.length - 1;
      return { kind: "fact", line, endLine, text: textOf(node), links: [], depth: 0, pointer: null, nodes: [node] };
    });
  return [...entries, ...comments].sort((a, b) => a.line - b.line);
}

export function sectionsOf(file: { text: string }): Section[] {
  const sections: Section[] = [{ heading: null, titles: [], entries: [] }];
  for (const entry of entriesAndComments(file)) {
    if (entry.kind !== "heading") {
      sections.at(-1)?.entries.push(entry);
      continue;
    }
    const [node] = entry.nodes;
    const titles = [...ancestorsOf(node), node].map((heading) => textOf(heading).replace(/^#+\s*/, ""));
    sections.push({ heading: entry, titles, entries: [] });
  }
  // The first entry may stand for its section, so it must be one that loads.
  for (const { entries } of sections) entries.sort((a, b) => Number(isComment(a)) - Number(isComment(b)));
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
