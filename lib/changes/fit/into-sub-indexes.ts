import { endsInFence } from "@/lib/memory/markdown/code-mask";
import { plainText, plural, shorten, withoutKeys } from "@/lib/memory/words";
import { type Arrangement, type FitContext, fewestMoves, splitOff } from "./arrangement";
import { type Block, sectionAt, without } from "./blocks";

const ENTRIES_EACH = 60;
const MOST_SUB_INDEXES = 30;
/** Far more than a description has room for. */
const MOST_TOPICS = 200;

/** Groups the least important entries into sub-indexes: the least opened first, then the oldest. */
export function groupIntoSubIndexes(
  start: Arrangement,
  context: FitContext,
  fits: (result: Arrangement) => boolean,
): Arrangement {
  const { mayMove, opened, indexMtimeMs } = context;
  const dateOf = ({ notes }: Block) =>
    notes.reduce((latest, note) => Math.max(latest, note.modifiedMs), 0) || indexMtimeMs;
  const useOf = ({ notes }: Block) => notes.reduce((sum, note) => sum + opened(note.path), 0);
  const all = [...start.blocks, ...start.tail];
  // After a fence that is never closed, a link is only code.
  const openFence = start.blocks.slice(-1).filter(({ text }) => endsInFence(text));
  const openFenceLast = [...all.filter((block) => !openFence.includes(block)), ...openFence];
  const isBare = (block: Block, i: number) => sectionAt(start.blocks, i).every(({ depth }) => depth) && block.depth > 0;
  const ranked = all
    .filter((block, i) => mayMove(block) && !block.isHead && (!block.depth || isBare(block, i)))
    .map((block) => ({ block, lasting: Number(block.stay === "lasting"), use: useOf(block), date: dateOf(block) }))
    .reverse()
    .sort((a, b) => a.lasting - b.lasting || a.use - b.use || a.date - b.date)
    .map(({ block }) => block);
  const headingOf = new Map<Block, Block | undefined>();
  let heading: Block | undefined;
  for (const block of start.blocks) {
    if (block.depth && block.stay !== "always") heading = block;
    else headingOf.set(block, heading);
  }

  const arrange = (count: number): Arrangement => {
    const gone = new Set(ranked.slice(0, count));
    const headed = new Set(start.blocks.flatMap((block) => (gone.has(block) ? [] : (block.head?.line ?? []))));
    for (const block of start.blocks) if (block.isHead && !headed.has(block.line) && mayMove(block)) gone.add(block);
    // A heading that has lost all it stood over goes with it.
    for (let i = start.blocks.length - 1; i >= 0; i--) {
      const [block, ...under] = start.blocks[i]?.depth ? sectionAt(start.blocks, i) : [];
      if (block && block.stay !== "always" && under.length && under.every((part) => gone.has(part))) gone.add(block);
    }
    const moved = openFenceLast.filter((block) => gone.has(block));
    const size = Math.max(ENTRIES_EACH, Math.ceil(moved.length / MOST_SUB_INDEXES));
    const [notes, tail] = [[...start.notes], without(start.tail, gone)];
    for (let from = 0; from < moved.length; from += size) {
      const chunk = moved.slice(from, from + size);
      const parts = chunk.filter((block) => !block.depth && !block.isHead);
      const inContext = chunk.flatMap((block) => [headingOf.get(block) ?? [], block.head ?? [], block].flat());
      const body = [...new Map(inContext.map((block) => [`${block.line} ${block.text}`, block])).values()]
        .map(({ text, depth, isHead, gap }) =>
          depth ? `\n${text}\n` : isHead ? `\n${text}` : [text, ...gap].join("\n"),
        )
        .join("\n")
        .replace(/^\n+|\n+$/g, "");
      const topics = new Set(
        (parts.length ? parts : chunk)
          .slice(0, MOST_TOPICS)
          .map((block) => withoutKeys(plainText((headingOf.get(block) ?? block).text)))
          .map((words) => shorten(words.split(/ [—–-] |: |, /)[0] ?? "", 30)),
      );
      const description = shorten(`${plural(parts.length, "entry", "entries")}: ${[...topics].join(", ")}`, 150);
      const modifiedMs = Math.min(indexMtimeMs, Math.max(...chunk.map(dateOf)));
      const name = `More entries${moved.length > size ? ` ${from / size + 1}` : ""}`;
      tail.push({
        ...splitOff(notes, { name, description, type: "reference", body, modifiedMs, parts }, context),
        stay: "always",
      });
    }
    return { blocks: without(start.blocks, gone), tail, notes };
  };
  return fewestMoves(ranked.length, arrange, fits);
}
