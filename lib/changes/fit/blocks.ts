import { type Entry, isTableRule, parseEntries } from "@/lib/memory/index/entries";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, isLasting, type Note } from "@/lib/memory/model";

/** A run of index lines that moves as one. Together, an index's blocks are all of its lines. */
export interface Block {
  /** Its first line in the original index, which is also how the user holds it back. */
  line: number;
  text: string;
  /** The blank lines and rules after it. */
  gap: string[];
  /** 1 to 6 for a heading, else 0. */
  depth: number;
  isPointer: boolean;
  notes: Note[];
  /** Of a table's row or a nested item: the header or parent that must stand above it wherever it goes. */
  head?: Block;
  isHead?: boolean;
  /** "lasting" is feedback and what is known of the user: it moves only if nothing else can make the index load. */
  stay: "no" | "lasting" | "always";
}

const LASTING_HEADING =
  /\b(?:feedback|preferences?|prefer[eê]ncias|user profile|about the user)\b|^#+ (?:user|usu[aá]rio)$/i;

/** A table or a nested list that leads to more notes than this is an index in itself, and its rows move one by one. */
const NOTES_MOVED_WHOLE = 5;

/** A table's rows need their header, and a nested item its parent. */
function attachedEntries(text: string): Entry[][] {
  const groups: Entry[][] = [];
  for (const entry of parseEntries(text)) {
    const last = groups.at(-1)?.at(-1);
    const isAttached =
      last?.endLine === entry.line - 1 &&
      !last.depth &&
      (/^\s/.test(entry.text) || (entry.text[0] === "|" && last.text[0] === "|"));
    if (isAttached) groups.at(-1)?.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

function splitIfList(
  entries: Entry[],
  notesOf: (entries: Entry[]) => Note[],
): { entries: Entry[]; role?: "head" | "row" }[] {
  const headLength = isTableRule(entries[1]?.text) ? 2 : 1;
  const rows = entries.slice(headLength);
  if (notesOf(rows).length <= NOTES_MOVED_WHOLE) return [{ entries }];
  return [
    { entries: entries.slice(0, headLength), role: "head" },
    ...rows.map((row) => ({ entries: [row], role: "row" as const })),
  ];
}

/** `strippedLines` cost nothing, so they stay, as does what the user holds. The first block is what precedes any entry. */
export function splitIntoBlocks(text: string, folder: Folder, strippedLines: number[], hold: number[]): Block[] {
  const lines = text.replace(/\n$/, "").split("\n");
  const [stripped, held] = [new Set(strippedLines), new Set(hold)];
  const notesOf = (entries: Entry[]) =>
    entries
      .flatMap(({ links }) => links)
      .flatMap((link) => findNote(folder, linkedPath(folder, INDEX_NAME, link) ?? "") ?? []);
  const groups = attachedEntries(text).flatMap((entries) => splitIfList(entries, notesOf));

  const top = lines.slice(0, (groups[0]?.entries[0]?.line ?? lines.length + 1) - 1);
  const blocks: Block[] = [{ line: 0, text: "", gap: top, depth: 0, isPointer: false, notes: [], stay: "always" }];
  let [lastingDepth, heldDepth] = [0, 0];
  for (const [i, { entries: group, role }] of groups.entries()) {
    const { line, depth, pointer, text: opening } = group[0] as Entry;
    const { endLine } = group.at(-1) as Entry;
    const own = lines.slice(line - 1, endLine);
    const notes = notesOf(group);
    const above = blocks.at(-1);
    const isTitle = i === 0 && depth === 1;
    if (depth && (!lastingDepth || depth <= lastingDepth))
      lastingDepth = !isTitle && LASTING_HEADING.test(opening) ? depth : 0;
    if (depth && (!heldDepth || depth <= heldDepth)) heldDepth = held.has(line) ? depth : 0;
    const isFixed =
      isTitle ||
      heldDepth > 0 ||
      held.has(line) ||
      own.some((_, n) => stripped.has(line + n)) ||
      (stripped.has(line - 1) && opening.includes("-->"));
    const lasts = lastingDepth > 0 || notes.some(isLasting);
    blocks.push({
      line,
      depth,
      notes,
      text: own.join("\n"),
      isPointer: pointer !== null || (role === "row" && notes.length > 0),
      isHead: role === "head",
      head: role === "row" ? (above?.head ?? above) : undefined,
      gap: lines.slice(endLine, (groups[i + 1]?.entries[0]?.line ?? lines.length + 1) - 1),
      stay: isFixed ? "always" : lasts ? "lasting" : "no",
    });
  }
  return blocks;
}

export const joinBlocks = (blocks: Block[]) =>
  blocks.flatMap(({ text, gap }) => (text ? [text, ...gap] : gap)).join("\n");

/** The heading at `start` with all that is under it. */
export function sectionAt(blocks: Block[], start: number): Block[] {
  const depth = blocks[start]?.depth ?? 0;
  let end = start + 1;
  while (end < blocks.length && (blocks[end]?.depth || 7) > depth) end++;
  return blocks.slice(start, end);
}

/** The blocks less `gone`, with no doubled blank line where they were and no lost one before a heading. */
export function without(blocks: Block[], gone: Set<Block>): Block[] {
  const kept: Block[] = [];
  for (const block of blocks) {
    const last = kept.at(-1);
    if (!gone.has(block)) kept.push(block);
    else if (last?.text && !last.gap.length && block.gap.length) kept[kept.length - 1] = { ...last, gap: [""] };
  }
  return kept;
}
