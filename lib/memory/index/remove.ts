import { removeAndPrune } from "./edit";
import { editIndex } from "./print";
import { descendantsOf, type IndexNode, type IndexTree } from "./tree";

/** Lines of an index that the user saw as one thing. 1-based and inclusive. */
export interface LineRange {
  line: number;
  endLine: number;
}

/** The nodes on the lines, and the others that stand under one of those. */
export function nodesOn(tree: IndexTree, ranges: LineRange[]): { own: Set<IndexNode>; under: IndexNode[] } {
  const lines = new Set<number>();
  for (const { line, endLine } of ranges) for (let at = line; at <= endLine; at++) lines.add(at);
  const own = new Set(descendantsOf(tree.root).filter(({ line }) => lines.has(line)));
  const under = new Set([...own].flatMap((node) => descendantsOf(node).filter((child) => !own.has(child))));
  return { own, under: [...under] };
}

/**
 * Removes what is on the lines. A heading or item with more under it either takes that along, or stays to keep its meaning.
 * A table goes with its last row.
 */
export const removeLines = (text: string, ranges: LineRange[], { withChildren = false } = {}) =>
  editIndex(text, (tree) => {
    const { own } = nodesOn(tree, ranges);
    const goes = (node: IndexNode) => withChildren || descendantsOf(node).every((child) => own.has(child));
    removeAndPrune([...own].filter(goes), ({ kind }) => kind === "table");
  });
