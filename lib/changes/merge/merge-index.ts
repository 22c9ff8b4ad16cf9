import { type Entry, indentOf, parseEntries } from "@/lib/memory/index/entries";
import { inlineReferences } from "@/lib/memory/markdown/references";
import { addRows, addSubItems, comparable, indentedTo, joinPointers } from "./blocks";
import { addUnderParents, parentsByBlock } from "./nesting";
import {
  type Block,
  isComment,
  isTable,
  linesOf,
  readSections,
  type Section,
  sectionsOf,
  titleOf,
  withFenceClosed,
} from "./sections";

export interface IndexMerge {
  /** The note that a pointer leads to. */
  pathOf(entry: Entry): string | null;
  /** Whose wording wins when both indexes point to this note; "both" joins them on one line. */
  wordingFor(path: string): "both" | "existing" | "incoming";
}

/** A shorter fact, such as "Port: 3000", means something else under another heading. */
const WORDS_THAT_STAND_ALONE = 4;

const isItem = (block?: Block) => !!block && (!!block.entry.pointer || /^\s*[-*+] /.test(block.entry.text));

const blocksIn = (sections: Section[]) => ([] as Block[]).concat(...sections.map(({ blocks }) => blocks));

/** Adds what `incoming` says and `existing` does not, each entry under its own heading. No line of `existing` moves. */
export function mergeIndex(existing: string, incoming: string, { pathOf, wordingFor }: IndexMerge): string {
  const closed = withFenceClosed(existing);
  const { root, tail } = readSections(closed);
  const own = sectionsOf(root).flatMap(({ heading, blocks }) => (heading ? [heading, ...blocks] : blocks));
  // What is commented out does not load, so it does not stand in for an entry that does.
  const everywhere = comparable(own.flatMap((block) => (isComment(block) ? [] : block.lines)));
  const comments = comparable(own.flatMap((block) => (isComment(block) ? block.lines : [])));
  const inlined = inlineReferences(existing);
  const spelledOut = inlined === existing ? null : comparable(inlined.split("\n"));
  const pointers = new Map<string | null, Block>();
  for (const block of own) {
    const path = pathOf(block.entry);
    if (path && !pointers.has(path)) pointers.set(path, block);
  }

  /** True when the existing index now says what the block says. */
  const absorb = (block: Block, sections: Section[], isNested: boolean): boolean => {
    const { entry, lines } = block;
    const text = comparable(lines);
    if (isComment(block)) return comments.includes(text) || everywhere.includes(text);
    const near = blocksIn(sections).filter((other) => !isComment(other));
    const standsAlone =
      entry.pointer || sections[0] === root || text.split(/\s(?=\S*\w)/).length > WORDS_THAT_STAND_ALONE;
    if (everywhere.includes(text) && (standsAlone || comparable(near.flatMap((other) => other.lines)).includes(text)))
      return true;
    if (entry.pointer && spelledOut?.includes(text)) return true;
    if (isTable(block)) return addRows(block, near);
    const path = pathOf(entry);
    const twin = pointers.get(path);
    if (!path || !twin) return !isNested && addSubItems(block, near);
    const wording = wordingFor(path);
    if (wording === "incoming" && twin.lines.length === 1 && twin.entry.links.length === 1) {
      twin.lines = indentedTo(lines, indentOf(twin.lines[0] ?? ""));
      pointers.delete(path);
    } else if (wording !== "existing") joinPointers(twin, block);
    return true;
  };

  /** An item that points to a note is the same entry under whatever heading it stands here. */
  const blocksAround = (item: string, sections: Section[]): Block[] => {
    const [entry] = parseEntries(item);
    const twin = entry && pointers.get(pathOf(entry));
    const holder = twin && sectionsOf(root).find(({ blocks }) => blocks.includes(twin));
    return blocksIn(holder ? [holder] : sections);
  };

  const merge = (from: Section, into: Section[], create: () => Section) => {
    let [target] = into;
    const nesting = parentsByBlock(from.blocks);
    const ensure = () => (target ??= create());
    for (const block of from.blocks) {
      if (block.entry.depth) continue;
      const parents = nesting.get(block) ?? [];
      if ((!parents.length || block.entry.pointer) && absorb(block, into, parents.length > 0)) continue;
      const sections = into.length || !target ? into : [target];
      if (parents[0] && addUnderParents(block, parents, blocksAround(parents[0], sections))) continue;
      const { blocks, heading } = ensure();
      const last = blocks.at(-1);
      const isTight = last ? isItem(last) && isItem(block) : !heading || !block.lead.length;
      // Whatever stood above the first heading, such as frontmatter, must stay on top.
      const above = !last && !heading ? (root.children[0]?.heading?.lead.splice(0, Infinity, "") ?? []) : [];
      blocks.push({ ...block, lines: [...parents, ...block.lines], lead: isTight ? above : [""] });
    }
    for (const child of from.children) {
      const below = (into.length || !target ? into : [target]).flatMap((section) => sectionsOf(section).slice(1));
      const named = below.filter((section) => titleOf(section) === titleOf(child)).sort((a, b) => a.depth - b.depth);
      merge(child, named, () => addSection(ensure(), child));
    }
  };
  merge(readSections(withFenceClosed(incoming)).root, [root], () => root);
  const merged = [...linesOf(root), ...tail].join("\n");
  if (merged === closed) return existing;
  return merged.endsWith("\n") ? merged : `${merged}\n`;
}

function addSection(parent: Section, like: Section): Section {
  const depth = parent.children.at(-1)?.depth ?? Math.min(Math.max(parent.depth + 1, 2), 6);
  const lines = like.heading?.lines.map((line) => line.replace(/^#+/, "#".repeat(depth))) ?? [];
  const section = { heading: like.heading && { ...like.heading, lead: [""], lines }, depth, blocks: [], children: [] };
  parent.children.push(section);
  return section;
}
