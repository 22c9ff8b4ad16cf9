// How what leaves an index is packed into a few notes.

import { ancestorsOf, type IndexNode } from "@/lib/memory/index/tree";
import { groupBy } from "@/lib/memory/util/group-by";
import type { Candidate } from "./candidates";

/** The contents of one new note. */
export interface Bundle {
  candidates: [Candidate, ...Candidate[]];
  /** The innermost heading or item that all of them stood under. Its pointer goes there. */
  parent: IndexNode;
}

/** A section or a list this large is a topic, and gets a note to itself. */
const TOPIC_LINES = 25;
const TOPIC_CHARS = 3000;
const MOST_TOPICS = 6;
/** About what Claude reads without effort. A huge index gets larger notes rather than more. */
const NOTE_LINES = 150;
const NOTE_CHARS = 20_000;
const MOST_NOTES = 24;

/** 1 is a full note. */
const sizeOf = (candidates: Candidate[], lines = NOTE_LINES, chars = NOTE_CHARS) =>
  candidates.reduce((sum, { lineCount, charCount }) => sum + Math.max(lineCount / lines, charCount / chars), 0);

function commonParent(candidates: Candidate[], top: IndexNode): IndexNode {
  const [first = [], ...others] = [...new Set(candidates.map(({ nodes }) => nodes[0].parent))].map((parent) =>
    parent ? [...ancestorsOf(parent), parent] : [],
  );
  const shared = first.filter((node, depth) => others.every((chain) => chain[depth] === node));
  return shared.findLast(({ kind }) => kind === "section" || kind === "item") ?? top;
}

/** Consecutive runs of about equal size. */
function split(candidates: Candidate[], noteSize: number): Candidate[][] {
  const total = sizeOf(candidates);
  const each = total / Math.max(1, Math.round(total / noteSize + 0.3));
  let filled = 0;
  const runs = groupBy(candidates, (candidate) => {
    const size = sizeOf([candidate]);
    filled += size;
    return Math.floor((filled - size / 2) / each);
  });
  return [...runs.values()];
}

/** The largest topics get a note each. The rest share notes, in the order of the index. */
export function bundle(chosen: Candidate[], top: IndexNode): Bundle[] {
  const inOrder = chosen.toSorted((a, b) => a.nodes[0].line - b.nodes[0].line);
  const isTopic = (group: Candidate[]) => sizeOf(group, TOPIC_LINES, TOPIC_CHARS) >= 1;
  // An undated section is a topic of its own. A diary's days, and the entries of one list, belong together.
  const groups = groupBy(inOrder, (candidate) => {
    const [node] = candidate.nodes;
    return node.depth && candidate.writtenMs === null && isTopic([candidate]) ? node : node.parent;
  });
  const topics = [...groups]
    .flatMap(([owner, group]) => (owner !== top && isTopic(group) ? [group] : []))
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MOST_TOPICS);
  const inTopic = new Set(topics.flat());
  const noteSize = Math.max(1, sizeOf(inOrder) / MOST_NOTES);
  return [...topics, inOrder.filter((candidate) => !inTopic.has(candidate))]
    .flatMap((group) => split(group, noteSize) as Bundle["candidates"][])
    .map((candidates) => ({ candidates, parent: commonParent(candidates, top) }))
    .sort((a, b) => a.candidates[0].nodes[0].line - b.candidates[0].nodes[0].line);
}
