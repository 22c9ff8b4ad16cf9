import type { Content, Draft } from "@/lib/memory/draft";
import {
  type Choice,
  type Merge,
  mergedText,
  mergeLines,
  mergeNote,
  type Overlap,
  overlapsOf,
} from "@/lib/memory/note/three-way";
import type { Editable } from "@/lib/server/editor/editable";

const PARTS = ["text", "title", "hook"] as const;

export const isSameContent = (a: Content, b: Content) => PARTS.every((part) => a[part] === b[part]);

/** Top-level items that both sides added at one place are no conflict: Claude appends to an index all day. */
function mergeIndex(base: string, theirs: string, mine: string): Merge {
  const isItem = (line: string) => /^[-*+] /.test(line);
  return mergeLines(base, theirs, mine).map((part) => {
    if (Array.isArray(part) || part.base.length || ![...part.theirs, ...part.mine].every(isItem)) return part;
    return [...part.theirs.filter((line) => !part.mine.includes(line)), ...part.mine];
  });
}

const MERGE_TEXT = { note: mergeNote, index: mergeIndex, text: mergeLines };

/** A draft set against what is on disk now. */
export interface Reconciled {
  overlaps: (Overlap & { part: keyof Content })[];
  /** The draft, rebased on the disk. `choices` has one for each overlap. */
  settle(choices: Choice[]): Draft;
}

/** Null while the disk still holds what the draft started from. */
export function reconcile(draft: Draft, disk: Draft["base"], kind: Editable["kind"]): Reconciled | null {
  const { base, mine } = draft;
  // A file that is gone has no text to merge: the draft is all that is left of it, and of an entry that went with it.
  const { title, hook } = disk.title ? disk : base;
  const theirs = disk.version === null ? { version: null, text: base.text, title, hook } : disk;
  if (theirs.version === base.version && isSameContent(theirs, base)) return null;

  const merges: Record<keyof Content, Merge> = {
    text: MERGE_TEXT[kind](base.text, theirs.text, mine.text),
    title: mergeLines(base.title, theirs.title, mine.title),
    hook: mergeLines(base.hook, theirs.hook, mine.hook),
  };
  const found = PARTS.flatMap((part) => overlapsOf(merges[part]).map((overlap) => ({ part, overlap })));
  return {
    overlaps: found.map(({ part, overlap }) => ({ ...overlap, part })),
    settle(choices) {
      const choose = (wanted: Overlap) => choices[found.findIndex(({ overlap }) => overlap === wanted)] ?? "mine";
      const word = (part: "title" | "hook") => mergedText(merges[part], choose).replaceAll("\n", " ");
      const merged = { text: mergedText(merges.text, choose), title: word("title"), hook: word("hook") };
      return { ...draft, base: theirs, mine: merged };
    },
  };
}
