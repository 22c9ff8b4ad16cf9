import { cluster, type HierarchyPointNode, hierarchy } from "d3-hierarchy";
import { type MapNode, notesUnder } from "@/lib/memory/project/link-map";

const ROW = 26;
/** From one dot to the next. */
export const PITCH = 12;
/** A folded branch draws no more dots than this. */
export const MOST_DOTS = 600;
const ROOT_WIDTH = 168;
const BRANCH_WIDTH = 256;
const GAP = 44;
/** The root of a tall tree stays in view. */
const LOWEST_ROOT = 220;

type Point = HierarchyPointNode<MapNode>;

export interface Box {
  node: MapNode;
  x: number;
  y: number;
  width: number;
  /** The notes under it, when it is folded. */
  folded: MapNode[];
  dotsPerRow: number;
  children: Box[];
}

const leftOf = (depth: number) => (depth ? ROOT_WIDTH + GAP + (depth - 1) * (BRANCH_WIDTH + GAP) : 0);

/** A tree from left to right, in which every leaf has a row of its own, so that no label can meet another. */
export function layOut(root: MapNode, isOpen: (node: MapNode) => boolean, room: number) {
  const dotsPerRow = (depth: number) => Math.max(10, Math.floor((room - leftOf(depth) - BRANCH_WIDTH - 60) / PITCH));
  const foldedUnder = (node: MapNode) => (isOpen(node) ? [] : notesUnder(node));
  const heightOf = ({ data, depth }: Point) => {
    const dotRows = Math.ceil(Math.min(MOST_DOTS, foldedUnder(data).length) / dotsPerRow(depth));
    return ROW + Math.max(0, dotRows - 1) * PITCH;
  };
  const distance = (below: Point, above: Point) => {
    const isBoxed = below.data.children.length > 0 || above.data.children.length > 0;
    return heightOf(above) + (isBoxed || below.parent !== above.parent ? 6 : 0);
  };
  const shown = hierarchy(root, (node) => (isOpen(node) ? node.children : null));
  const tree = cluster<MapNode>().nodeSize([1, 1]).separation(distance)(shown);
  const leaves = tree.leaves();
  const top = leaves[0]?.x ?? 0;
  const last = leaves.at(-1) ?? tree;

  const boxOf = (point: Point): Box => {
    const { data: node, depth } = point;
    const children = (point.children ?? []).map(boxOf);
    const x = leftOf(depth);
    // A branch stands level with its first child, so that it stays under the pointer as it unfolds.
    const y = depth ? (children[0]?.y ?? point.x - top) : Math.min(point.x - top, LOWEST_ROOT);
    const width = !depth ? ROOT_WIDTH : node.children.length ? BRANCH_WIDTH : Math.max(BRANCH_WIDTH, room - x);
    return { node, x, y, width, folded: foldedUnder(node), dotsPerRow: dotsPerRow(depth), children };
  };
  return { root: boxOf(tree), height: last.x - top + heightOf(last) };
}

/** The line from a box to each of its children, as SVG paths. */
export function edgesOf(box: Box): string[] {
  return box.children.flatMap((child) => {
    const from = box.x + box.width;
    const middle = (from + child.x) / 2;
    const y1 = box.y + ROW / 2;
    const y2 = child.y + ROW / 2;
    const bend = Math.sign(y2 - y1) * Math.min(12, Math.abs(y2 - y1) / 2);
    const turn = `H${middle - 12}Q${middle} ${y1} ${middle} ${y1 + bend}V${y2 - bend}Q${middle} ${y2} ${middle + 12} ${y2}`;
    return [`M${from} ${y1}${turn}H${child.x}`, ...edgesOf(child)];
  });
}
