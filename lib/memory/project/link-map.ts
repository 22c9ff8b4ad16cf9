import { isArchived } from "@/lib/memory/archive";
import { type Reach, reachOf } from "@/lib/memory/index/reach";
import { linkedPath, linksOf } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { groupBy } from "@/lib/memory/util/group-by";
import { topicsOf } from "./topics";

export interface MapNode {
  /** A note's path, or a name that no path has. */
  id: string;
  kind: "root" | "topic" | "note";
  /** Empty for a note, which the pages know by its path. */
  title: string;
  children: MapNode[];
}

export type Island = Exclude<Reach, "via-note">;

export interface LinkMap {
  /** The index's tree, then those that Claude cannot get to. A note hangs from what first leads to it. */
  islands: { reach: Island; root: MapNode }[];
  /** Every link from one note to another. */
  links: [from: string, to: string][];
}

const ROOTS: Record<Island, string> = { loads: "Index", "past-cut": "Past the cut", none: "Unreachable" };
/** So many notes are read at a glance, with no topics between. */
const FEW = 12;
/** In a longer chain of notes, the rest stand side by side. */
const DEEPEST = 6;

export const notesUnder = (node: MapNode): MapNode[] =>
  node.children.flatMap((child) => (child.kind === "note" ? [child, ...notesUnder(child)] : notesUnder(child)));

/** The largest topic comes first, and notes that have none last. */
function underTopics(folder: Folder, island: Island, notes: MapNode[]): MapNode[] {
  if (notes.length <= FEW) return notes;
  const topics = topicsOf(folder);
  const topicOf = new Map(topics.flatMap(({ paths }, i) => paths.map((path) => [path, i] as const)));
  const groups = groupBy(notes, ({ id }) => topicOf.get(id) ?? -1);
  const branches = [...groups].map(([i, children]) => {
    const title = topics[i]?.title ?? (groups.size > 1 ? "Other notes" : "Notes");
    const node: MapNode =
      children.length > 1 ? { id: `/${island}/${children[0].id}`, kind: "topic", title, children } : children[0];
    return { node, rank: i < 0 ? -1 : notesUnder(node).length };
  });
  return branches.sort((a, b) => b.rank - a.rank).map(({ node }) => node);
}

export function linkMap(folder: Folder): LinkMap {
  const notes = folder.notes.filter((note) => !isArchived(folder, note));
  const nodes = new Map(
    notes.map(({ path }): [string, MapNode] => [path, { id: path, kind: "note", title: "", children: [] }]),
  );
  const tops: Record<Island, MapNode[]> = { loads: [], "past-cut": [], none: [] };
  const placed = new Map<string, { siblings: MapNode[]; depth: number }>();
  for (const [path, { reach, via = "" }] of orderedReaches(folder)) {
    const node = nodes.get(path);
    if (!node) continue;
    const above = placed.get(via);
    const parent = nodes.get(via);
    const top = tops[reach === "via-note" ? "loads" : reach];
    const siblings = !above || !parent ? top : above.depth < DEEPEST ? parent.children : above.siblings;
    siblings.push(node);
    placed.set(path, { siblings, depth: Math.min(DEEPEST, (above?.depth ?? 0) + 1) });
  }

  const islands = (Object.keys(ROOTS) as Island[])
    .filter((reach) => reach === "loads" || tops[reach].length)
    .map((reach) => {
      const children = underTopics(folder, reach, tops[reach]);
      return { reach, root: { id: `/${reach}`, kind: "root" as const, title: ROOTS[reach], children } };
    });
  const links = notes.flatMap((note) => {
    const targets = new Set(linksOf(note).map((link) => linkedPath(folder, note.path, link) ?? INDEX_NAME));
    return [...targets]
      .filter((to) => to !== note.path && nodes.has(to))
      .map((to): [string, string] => [note.path, to]);
  });
  return { islands, links };
}

/** Each note after the one that leads to it. */
function orderedReaches(folder: Folder) {
  const reaches = reachOf(folder);
  const led = groupBy(reaches, ([, { via }]) => via);
  const ordered = [...(led.get(undefined) ?? [])];
  for (const [path] of ordered) for (const next of led.get(path) ?? []) ordered.push(next);
  return ordered;
}
