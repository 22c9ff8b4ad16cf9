import type { TextFile } from "@/lib/memory/model";
import { localMoment, parseDate } from "@/lib/memory/text/dates";
import { plainText, shorten } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";
import { type Entry, entriesOf } from "./entries";

/** Memory written straight into an index: a section with no pointers, or a single fact. */
export interface Fact {
  kind: "section" | "fact";
  title: string;
  summary: string;
  text: string;
  /** What its review marks are keyed on: its text, and a comment that follows with no gap. */
  markedText: string;
  line: number;
  endLine: number;
  dateMs: number;
  /** A date written in the text, else that of the index's last commit or file. */
  dateFrom: "text" | "git" | "mtime";
}

const isComment = (line = "") => line.trimStart().startsWith("<!--");

/** A table's header, link definitions and rows that point to notes say nothing of their own. */
export const statesFact = ({ kind, nodes: [node], links }: Entry) =>
  kind === "fact" && node.kind !== "table" && node.kind !== "definition" && !(node.kind === "row" && links.length);

export const factsOf = memoize((index: TextFile): Fact[] => {
  const entries = entriesOf(index);
  const lines = index.text.split("\n");
  const sections: Entry[][] = [];
  for (const entry of entries) {
    if (!sections.length || (entry.depth && /^ *#/.test(entry.text))) sections.push([]);
    sections.at(-1)?.push(entry);
  }

  const toFact = (first: Entry, last: Entry): Fact => {
    const text = lines.slice(first.line - 1, last.endLine).join("\n");
    const isSection = first.kind === "heading";
    const written = (isSection ? latestDate(first.text, index.mtimeMs) : null) ?? latestDate(text, index.mtimeMs);
    let markedEnd = last.endLine;
    for (let at = markedEnd; isComment(lines[at]) || (isSection && lines[at] === ""); at++) {
      if (lines[at]) markedEnd = at + 1;
    }
    return {
      kind: isSection ? "section" : "fact",
      title: shorten(plainText(first.text), 120),
      summary: isSection ? shorten(plainText(text.slice(first.text.length)), 200) : "",
      text,
      markedText: lines.slice(first.line - 1, markedEnd).join("\n"),
      line: first.line,
      endLine: last.endLine,
      dateMs: written ?? index.committedMs ?? Math.floor(index.mtimeMs),
      dateFrom: written !== null ? "text" : index.committedMs ? "git" : "mtime",
    };
  };

  return sections.flatMap((section) => {
    const first = section[0] as Entry;
    const facts = section.filter(statesFact);
    const isTitle = first === entries[0] && first.depth === 1;
    const isWhole = first.kind === "heading" && !isTitle && !section.some((entry) => entry.pointer);
    if (isWhole && facts.length) return [toFact(first, section.at(-1) as Entry)];
    return facts.map((entry) => toFact(entry, entry));
  });
});

/** Dates after the file was written are deadlines, not the time of writing. */
export function latestDate(text: string, notAfter: number): number | null {
  const dates = (text.match(/\b20\d\d[-/]\d\d[-/]\d\d\b/g) ?? []).map(parseDate);
  return dates.reduce(
    (latest, date) => (date !== null && localMoment(date) <= notAfter && date > (latest ?? 0) ? date : latest),
    null,
  );
}
