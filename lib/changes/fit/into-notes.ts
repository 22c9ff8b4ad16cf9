import { latestDate } from "@/lib/memory/index/facts";
import { type Arrangement, type FitContext, fewestMoves, splitOff } from "./arrangement";
import { type Block, joinBlocks, sectionAt, without } from "./blocks";
import { describe } from "./describe";

/** Shorter than this, a pointer would save nothing. */
const WORTH_A_NOTE = 300;
/** Beyond this many, sub-indexes are tidier than a note each. */
const MOST_NOTES = 120;
const FINISHED =
  /(?:[—–:(-] ?(?:completed?|done|closed|shipped|resolved|conclu[ií]d[oa])|^#+ (?:completed|archived?))\b/i;

function candidatesOf(blocks: Block[], { mayMove, indexMtimeMs }: FitContext) {
  const candidates: { parts: Block[]; dateMs: number | null }[] = [];
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    const parts = block.depth ? sectionAt(blocks, i) : [block];
    // A section of pointers is a list to keep, and a very long one is better split by its sub-headings.
    const isList = block.depth > 0 && parts.filter((part) => part.isPointer).length > 1;
    const isChapter = parts.length > 60 && parts.slice(1).some((part) => part.depth);
    if (isList || isChapter || block.head || block.isHead || !parts.every(mayMove)) continue;
    const text = joinBlocks(parts).trim();
    if (!text.includes("\n") && text.length < WORTH_A_NOTE) continue;
    candidates.push({ parts, dateMs: latestDate(block.text, indexMtimeMs) ?? latestDate(text, indexMtimeMs) });
    i += parts.length - 1;
  }
  // Finished work goes first, then a diary from its oldest day. The rest goes from the bottom up, as the cut would take it.
  const turnOf = ({ parts: [first], dateMs }: (typeof candidates)[number]) =>
    first?.depth && FINISHED.test(first.text) ? 0 : (dateMs ?? indexMtimeMs + 1);
  return candidates.reverse().sort((a, b) => turnOf(a) - turnOf(b));
}

/** Moves sections and long entries into notes of their own, leaving a pointer for each. */
export function moveIntoNotes(
  start: Arrangement,
  context: FitContext,
  fits: (result: Arrangement) => boolean,
): Arrangement {
  const candidates = candidatesOf(start.blocks, context).slice(0, MOST_NOTES);
  const arrange = (count: number): Arrangement => {
    const [notes, tail] = [[...start.notes], [...start.tail]];
    const [gone, replaced] = [new Set<Block>(), new Map<Block, Block>()];
    const chosen = candidates.slice(0, count).sort((a, b) => (a.parts[0]?.line ?? 0) - (b.parts[0]?.line ?? 0));
    for (const { parts, dateMs } of chosen) {
      const first = parts[0] as Block;
      const body = joinBlocks(parts).replace(/\n+$/, "");
      const note = { ...describe(parts), type: dateMs ? "project" : "reference", body, parts: [first] };
      const pointer = splitOff(notes, { ...note, modifiedMs: dateMs ?? context.indexMtimeMs }, context);
      if (first.depth) {
        tail.push(pointer);
        for (const part of parts) gone.add(part);
      } else replaced.set(first, { ...pointer, gap: first.gap });
    }
    return {
      blocks: without(
        start.blocks.map((block) => replaced.get(block) ?? block),
        gone,
      ),
      tail,
      notes,
    };
  };
  return fewestMoves(candidates.length, arrange, fits);
}
