// What may leave an index that is too long, and in which order.

import { topOf } from "@/lib/memory/index/context";
import { linksIn, pointerOf } from "@/lib/memory/index/entries";
import { latestDate } from "@/lib/memory/index/facts";
import { type IndexNode, type IndexTree, textOf, withDescendants } from "@/lib/memory/index/tree";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, isLasting, type Note } from "@/lib/memory/model";
import type { Steps } from "@/lib/memory/util/steps";

/** Siblings that move as one, with all that is under them. */
export interface Candidate {
  nodes: [IndexNode, ...IndexNode[]];
  /** Those and their descendants. */
  parts: IndexNode[];
  lineCount: number;
  charCount: number;
  /** Feedback, what is known of the user, and comments, which cost nothing. These move only if nothing else will do. */
  isLasting: boolean;
  /** Written in its text. */
  writtenMs: number | null;
  /** That, else its newest note's, else the index's own. */
  dateMs: number;
  notes: Note[];
}

export interface Ranking {
  folder: Folder;
  indexMtimeMs: number;
  /** First lines of what the user holds back. */
  hold: Set<number>;
  opened(path: string): number;
}

const LASTING_HEADING =
  /\b(?:feedback|preferences?|prefer[eê]ncias|user profile|about the user)\b|^#+ (?:user|usu[aá]rio)$/i;
const FINISHED =
  /(?:[—–:(-] ?(?:completed?|done|closed|shipped|resolved|conclu[ií]d[oa])|^#+ (?:completed|archived?))\b/i;

/** A table or a list that is longer than this, or leads to more notes, is an index in itself: its rows move one by one. */
const LINES_MOVED_WHOLE = 60;
const NOTES_MOVED_WHOLE = 5;
/** An entry this long is detail, which costs nothing in a note. */
const LONG_ENTRY = 300;

/** Code, a rule, and text with no gap above it mean nothing without the node before them. */
const leansOnPrevious = ({ kind, lead }: IndexNode) =>
  kind === "fence" || kind === "rule" || (kind === "paragraph" && !lead.length);

function runsOf(children: IndexNode[]): Candidate["nodes"][] {
  const runs: Candidate["nodes"][] = [];
  for (const node of children) {
    const last = runs.at(-1);
    if (last && leansOnPrevious(node) && !pointerOf(node) && last[0].kind !== "comment") last.push(node);
    else runs.push([node]);
  }
  return runs;
}

function* collect(
  parent: IndexNode,
  ranking: Ranking,
  isUnderLasting: boolean,
  found: Candidate[],
): Steps<Candidate[]> {
  const { folder, indexMtimeMs, hold } = ranking;
  const notesOf = (node: IndexNode) =>
    linksIn(node).flatMap((link) => findNote(folder, linkedPath(folder, INDEX_NAME, link) ?? "") ?? []);
  const lasts = (node: IndexNode) =>
    (node.depth > 0 && LASTING_HEADING.test(textOf(node))) ||
    (node.kind === "comment" && folder.kind !== "agent") ||
    notesOf(node).some(isLasting);

  for (const nodes of runsOf(parent.children)) {
    yield;
    const [first] = nodes;
    if (first.kind === "frontmatter" || hold.has(first.line)) continue;
    const parts = nodes.flatMap(withDescendants);
    const notes = parts.flatMap(notesOf);
    const text = parts.map(textOf).join("\n");
    const lineCount = parts.reduce((sum, { lead, lines }) => sum + lead.length + lines.length, 0);
    const isLastingHeading = first.depth > 0 && lasts(first);
    const isList = first.depth ? parts.filter(pointerOf).length > 1 : notes.length > NOTES_MOVED_WHOLE;
    // A long section of plain lines makes one good note; with sub-headings it makes several.
    const isLong = lineCount > LINES_MOVED_WHOLE && (!first.depth || first.children.some(({ depth }) => depth));
    const isMixed = parts.some((part) => hold.has(part.line) || (part !== first && lasts(part)));
    const splits = isList || isLong || isMixed || isLastingHeading || notes.length > NOTES_MOVED_WHOLE;
    if (first.children.length && splits) {
      yield* collect(first, ranking, isUnderLasting || isLastingHeading, found);
      continue;
    }
    if (parts.some(({ line }) => hold.has(line))) continue;
    const writtenMs = latestDate(textOf(first), indexMtimeMs) ?? latestDate(text, indexMtimeMs);
    const newestNote = notes.reduce((latest, note) => Math.max(latest, note.modifiedMs), 0);
    const dateMs = writtenMs ?? Math.min(newestNote || indexMtimeMs, indexMtimeMs);
    const lasting = isUnderLasting || parts.some(lasts);
    found.push({ nodes, parts, lineCount, charCount: text.length, isLasting: lasting, writtenMs, dateMs, notes });
  }
  return found;
}

/**
 * Finished work goes first, then detail, a diary from its oldest day; then single entries, the least opened and oldest
 * first. Where nothing else decides, they go from the bottom up, as the cut would take them.
 */
export function* rankCandidates(tree: IndexTree, ranking: Ranking): Steps<Candidate[]> {
  const candidates = yield* collect(topOf(tree), ranking, false, []);
  const ranked = candidates.map((candidate) => {
    const { nodes, parts, charCount, notes, writtenMs, dateMs } = candidate;
    const isFinished = nodes[0].depth > 0 && FINISHED.test(textOf(nodes[0]));
    const isDetail = charCount >= LONG_ENTRY || (parts.length > 1 && !parts.some(pointerOf));
    return {
      candidate,
      turn: candidate.isLasting ? 3 : isFinished ? 0 : isDetail ? 1 : 2,
      use: notes.reduce((sum, note) => sum + ranking.opened(note.path), 0),
      date: isDetail ? (writtenMs ?? ranking.indexMtimeMs + 1) : dateMs,
    };
  });
  return ranked
    .reverse()
    .sort((a, b) => a.turn - b.turn || a.use - b.use || a.date - b.date)
    .map(({ candidate }) => candidate);
}
