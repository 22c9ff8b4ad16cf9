import { BUDGET } from "@/lib/memory/client/load";
import type { Conventions } from "@/lib/memory/conventions";
import { formatEntry } from "@/lib/memory/index/index-edit";
import { endsInFence, maskFences } from "@/lib/memory/markdown/code-mask";
import { fileNameFor, type NewNote } from "@/lib/memory/note/new-note";
import { type Block, joinBlocks } from "./blocks";
import { stemWordsOf } from "./describe";

const POINTERS_HEADING = "## More in notes";

export interface FitContext {
  conventions: Conventions;
  indexMtimeMs: number;
  isTaken(path: string): boolean;
  opened(path: string): number;
  mayMove(block: Block): boolean;
}

export interface MovedText extends NewNote {
  path: string;
  /** The blocks that the user can hold back to prevent this. */
  parts: Block[];
}

/** An index and the notes that were split off it. */
export interface Arrangement {
  blocks: Block[];
  /** Pointers that go under their own heading at the end. */
  tail: Block[];
  notes: MovedText[];
}

/** Adds a note to `notes` and returns the block that points to it. */
export function splitOff(
  notes: MovedText[],
  note: Omit<MovedText, "path">,
  { conventions, isTaken }: FitContext,
): Block {
  const path = fileNameFor(
    stemWordsOf(note.name),
    note.type,
    conventions,
    (name) => isTaken(name) || notes.some((other) => other.path === name),
  );
  notes.push({ ...note, path });
  const text = formatEntry({ title: note.name, path, hook: note.description }, conventions);
  const stay = note.parts.some((part) => part.stay === "lasting") ? "lasting" : "no";
  return { line: note.parts[0]?.line ?? 0, text, gap: [], depth: 0, isPointer: true, notes: [], stay };
}

export function indexText({ blocks, tail }: Arrangement): string {
  const pointers = joinBlocks(tail);
  const whole = joinBlocks(blocks).replace(/\n+$/, "");
  if (!tail.length) return `${whole}\n`;
  // After a fence that is never closed, a link is only code, so the pointers go above that.
  const lastProse = endsInFence(whole)
    ? maskFences(whole)
        .replace(/[\0\n]/g, " ")
        .trimEnd().length
    : whole.length;
  const split = lastProse && (whole.indexOf("\n", lastProse) + 1 || whole.length);
  const [above, code] = [whole.slice(0, split).replace(/\n+$/, ""), whole.slice(split).replace(/^\n+/, "")];
  const hasHeading = blocks.findLast((block) => block.depth)?.text === POINTERS_HEADING;
  const lead = hasHeading ? `${above}\n` : `${above && `${above}\n\n`}${POINTERS_HEADING}\n\n`;
  return `${lead}${pointers}\n${code && `\n${code}\n`}`;
}

/** The arrangement that moves the fewest of `count` candidates and fits; the one that moves all if none does. */
export function fewestMoves(
  count: number,
  arrange: (moved: number) => Arrangement,
  fits: (result: Arrangement) => boolean,
) {
  // Each candidate that stays takes a line.
  let [low, high] = [Math.max(0, count - BUDGET.lines), count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(arrange(middle))) high = middle;
    else low = middle + 1;
  }
  return arrange(high);
}
