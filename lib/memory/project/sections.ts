import { topOf } from "@/lib/memory/index/context";
import { type IndexNode, parseIndex } from "@/lib/memory/index/tree";
import type { TextFile } from "@/lib/memory/model";
import { plainText, shorten, withoutKeys } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

export interface Section {
  /** Null for what stands above the first heading. */
  title: string | null;
  line: number;
}

const sectionsUnder = (node: IndexNode) => node.children.filter(({ kind }) => kind === "section");

/** The parts of an index, from line 1. A heading that holds all the others divides nothing, so those under it count. */
export const sectionsOf = memoize((index: TextFile): Section[] => {
  let headings = sectionsUnder(topOf(parseIndex(index.text)));
  while (headings.length === 1 && headings[0] && sectionsUnder(headings[0]).length > 1) {
    headings = sectionsUnder(headings[0]);
  }
  const titled = headings.map(({ lines, line }) => ({
    title: shorten(withoutKeys(plainText(lines[0] ?? "")), 80),
    line,
  }));
  return titled[0]?.line === 1 ? titled : [{ title: null, line: 1 }, ...titled];
});

export const sectionAt = (index: TextFile, line: number) =>
  sectionsOf(index).findLast((section) => section.line <= line);
