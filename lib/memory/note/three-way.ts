import { diff3Merge, diffIndices } from "node-diff3";
import { fieldValue, readFrontmatter } from "./frontmatter";
import { setField } from "./frontmatter-edit";
import { type FormFields, readFormFields, writeFormFields } from "./note-edit";

/** Lines that both sides changed, in different ways. */
export interface Overlap {
  base: string[];
  theirs: string[];
  mine: string[];
}

/** The merged text, in order: settled lines, and overlaps that the user must decide. */
export type Merge = (string[] | Overlap)[];
export type Choice = "theirs" | "mine" | "both";

export const overlapsOf = (merge: Merge) => merge.filter((part): part is Overlap => !Array.isArray(part));

const labelOf = (line = "") => /^\*\*[^*]{1,40}(?::\*\*|\*\*:)/.exec(line)?.[0] ?? "";

/** Theirs, then mine. Where both reworded one labelled part, such as Why, the label stands once. */
function bothOf({ theirs, mine }: Overlap): string[] {
  const [first = "", ...rest] = mine;
  const label = labelOf(first);
  const isSamePart = label && label === labelOf(theirs.findLast((line) => labelOf(line)));
  return [...theirs, ...(isSamePart ? [first.slice(label.length).trimStart(), ...rest] : mine)];
}

export function mergedText(merge: Merge, choose: (overlap: Overlap) => Choice = () => "mine"): string {
  const lines = (overlap: Overlap, choice = choose(overlap)) => (choice === "both" ? bothOf(overlap) : overlap[choice]);
  return merge.flatMap((part) => (Array.isArray(part) ? part : lines(part))).join("\n");
}

export function mergeLines(base: string, theirs: string, mine: string): Merge {
  if (base === theirs || theirs === mine) return [[mine]];
  if (base === mine) return [[theirs]];
  return diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n")).flatMap(({ ok, conflict }): Merge => {
    return conflict ? separate({ base: conflict.o, theirs: conflict.b, mine: conflict.a }) : [ok ?? []];
  });
}

/** diff3 also reports edits that merely touch, and Why and How to apply stand on neighbouring lines. */
function separate(overlap: Overlap): Merge {
  const { base, theirs, mine } = overlap;
  if (base.length > 1 && base.length === theirs.length && base.length === mine.length) {
    const isRewording = (side: string[]) => side.every((line, i) => line === base[i] || !base.includes(line));
    if (isRewording(theirs) && isRewording(mine)) {
      return base.flatMap((line, i) => mergeLines(line, theirs[i] ?? "", mine[i] ?? ""));
    }
  }
  const edits = [theirs, mine]
    .flatMap((side) => diffIndices(base, side))
    .map(({ buffer1: [start, length], buffer2Content: lines }) => ({ start, end: start + length, lines }))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const merged: string[][] = [];
  let previous = { start: -1, end: 0 };
  for (const edit of edits) {
    const insertsAtSamePlace = edit.start === previous.start && edit.end === previous.end;
    if (edit.start < previous.end || insertsAtSamePlace) return [overlap];
    merged.push(base.slice(previous.end, edit.start), edit.lines);
    previous = edit;
  }
  return [...merged, base.slice(previous.end)];
}

/** As `mergeLines`, but the `modified` stamp never conflicts, nor do edits to different fields. */
export function mergeNote(base: string, theirs: string, mine: string): Merge {
  if (base === mine || base === theirs) return mergeLines(base, theirs, mine);
  const stamp = fieldValue(readFrontmatter(theirs), "modified");
  const restamp = (text: string) =>
    stamp && fieldValue(readFrontmatter(text), "modified") ? setField(text, "modified", stamp) : text;
  const byLine = mergeLines(restamp(base), theirs, restamp(mine));
  if (!overlapsOf(byLine).length) return byLine;
  const byField = replayFields(base, theirs, mine);
  return byField === null ? byLine : [[byField]];
}

/** My edits written into their text, if I changed only fields, and only ones that they left alone. */
function replayFields(base: string, theirs: string, mine: string): string | null {
  const was = readFormFields(base);
  const their = readFormFields(theirs);
  const my = readFormFields(mine);
  const keys = Object.keys(was) as (keyof FormFields)[];
  const changed = keys.filter((key) => my[key] !== was[key]);
  const edits = Object.fromEntries(changed.map((key) => [key, my[key]]));
  if (writeFormFields(base, edits) !== mine) return null;
  if (changed.some((key) => their[key] !== was[key] && their[key] !== my[key])) return null;
  const merged = writeFormFields(theirs, edits);
  const result = readFormFields(merged);
  return keys.every((key) => result[key] === (edits[key] ?? their[key])) ? merged : null;
}
