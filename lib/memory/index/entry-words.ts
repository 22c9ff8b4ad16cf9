import { encodeLinkLabel, encodeLinkTarget, type Link, labelSpanOf } from "@/lib/memory/markdown/links";
import { type LinkScope, linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME } from "@/lib/memory/model";
import { replaceSpans, type Span } from "@/lib/memory/text/text";
import { oneLine } from "@/lib/memory/text/words";
import { hookAfter, leadsPointer, linksIn, pointerOf } from "./entries";
import { editIndex } from "./print";
import { labelOf, REFERENCE } from "./references";
import { descendantsOf, type IndexNode, type IndexTree, parseIndex } from "./tree";

/** The two parts of a pointer that a person writes: `- [title](file.md) — hook`. */
export interface EntryWords {
  title: string;
  hook: string;
}

export interface EntryStyle {
  bullet: string;
  separator: string;
}

type Edit = Span & { text: string };

/** A note's entry: a pointer, a line that opens with a reference link, or a table's row. */
export interface NoteEntry extends EntryWords {
  node: IndexNode;
  line: number;
  link: Pick<Link, "kind" | "target">;
  /** How to write another title or hook into its first line. Only a Markdown link has a title of its own. */
  setTitle: ((title: string) => Edit) | null;
  setHook(hook: string, style: EntryStyle): Edit;
}

export function formatEntry(entry: EntryWords & { path: string }, style: EntryStyle): string {
  const title = encodeLinkLabel(oneLine(entry.title));
  const hook = oneLine(entry.hook);
  return `${style.bullet} [${title}](${encodeLinkTarget(entry.path)})${hook ? style.separator + hook : ""}`;
}

function titleOfLink(line: string, link: Link): Pick<NoteEntry, "title" | "setTitle"> {
  const setTitle = (title: string) => ({ ...labelSpanOf(line, link), text: encodeLinkLabel(title) });
  return { title: link.label, setTitle: link.kind === "file" ? setTitle : null };
}

/** The hook of a line whose link ends at `linkEnd`. Emphasis around the link stays. */
function hookOfLine(line: string, linkEnd: number): Pick<NoteEntry, "hook" | "setHook"> {
  const { separator, hook } = hookAfter(line, linkEnd);
  const start = linkEnd + (/^[*_`]{0,2}/.exec(line.slice(linkEnd))?.[0].length ?? 0);
  const end = start + (hook ? separator : separator.trimEnd()).length + hook.length;
  return {
    hook,
    setHook: (next, style) => ({ start, end, text: next && (hook ? separator : style.separator) + next }),
  };
}

/** A row's hook is its last cell, or failing that the last one without the link. */
function readRow(node: IndexNode): Omit<NoteEntry, "node" | "line"> | null {
  const line = node.lines[0] ?? "";
  const [link] = linksIn(node);
  if (!link || linksIn(node).some(({ target }) => target !== link.target)) return null;
  const cells = [...line.matchAll(/(?<=^|\|)(?:\\.|[^|\\])+/g)].map(({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
    text,
  }));
  const own = cells.find(({ start, end }) => start <= link.start && link.end <= end);
  const cell = cells.findLast(
    (other) => other !== own && (other.text.trim() || (other.start > 0 && other.end < line.length)),
  );
  const wordsBesideLink = own && line.slice(own.start, link.start) + line.slice(link.end, own.end);
  if (!cell || !own || /[^\s*_`]/.test(wordsBesideLink ?? "")) return null;
  return {
    link,
    ...titleOfLink(line, link),
    hook: cell.text.trim().replaceAll("\\|", "|"),
    setHook: (hook) => ({ ...cell, text: ` ${hook.replaceAll("|", "\\|")} ` }),
  };
}

function readReference(node: IndexNode, definitions: Map<string, Link>): Omit<NoteEntry, "node" | "line"> | null {
  const line = node.lines[0] ?? "";
  const [use] = line.matchAll(REFERENCE);
  const link = use && definitions.get(labelOf(use));
  if (!use || !link || !leadsPointer(line.slice(0, use.index))) return null;
  const end = use.index + use[0].length;
  const setTitle = (title: string) => ({
    start: use.index,
    end,
    text: `[${title.replace(/[[\]]/g, "")}][${use[2] || use[1]}]`,
  });
  return { link, title: use[1] ?? "", setTitle, ...hookOfLine(line, end) };
}

/** Every entry of a note in a tree, in the order of the text. */
export function noteEntriesIn(tree: IndexTree): NoteEntry[] {
  const nodes = descendantsOf(tree.root);
  const defined = nodes.flatMap((node) => (node.kind === "definition" ? linksIn(node) : []));
  const definitions = new Map(defined.toReversed().map((link) => [link.label.toLowerCase(), link]));
  const read = (node: IndexNode) => {
    if (node.kind === "row") return readRow(node);
    const link = pointerOf(node)?.link;
    const line = node.lines[0] ?? "";
    if (link) return { link, ...titleOfLink(line, link), ...hookOfLine(line, link.end) };
    return definitions.size && node.kind === "item" ? readReference(node, definitions) : null;
  };
  return nodes.flatMap((node) => {
    const entry = read(node);
    return entry ? { ...entry, node, line: node.line } : [];
  });
}

/** The first entry of each note, by its path, in the tree of the folder's file `from`. */
export function entriesByNote(tree: IndexTree, folder: LinkScope, from = INDEX_NAME): Map<string, NoteEntry> {
  const entries = new Map<string, NoteEntry>();
  for (const entry of noteEntriesIn(tree)) {
    const path = linkedPath(folder, from, entry.link);
    if (path && !entries.has(path)) entries.set(path, entry);
  }
  return entries;
}

export const findPointer = (index: string, folder: LinkScope, path: string) =>
  entriesByNote(parseIndex(index), folder).get(path);

export const wordsOf = (entry: EntryWords | undefined): EntryWords => ({
  title: entry?.title ?? "",
  hook: entry?.hook ?? "",
});

/** Rewrites an entry's words. Its bullet, target, separator and emphasis stay. */
function rewordEntry(entry: NoteEntry, words: Partial<EntryWords>, style: EntryStyle): void {
  const edits: Edit[] = [];
  const title = oneLine(words.title ?? "");
  if (title && words.title !== entry.title && entry.setTitle) edits.push(entry.setTitle(title));
  if (words.hook !== undefined && words.hook !== entry.hook) edits.push(entry.setHook(oneLine(words.hook), style));
  const [first = "", ...rest] = entry.node.lines;
  entry.node.lines = [replaceSpans(first, edits), ...rest];
}

/** As `rewordEntry`, for the entry on a line of a text. */
export const rewordPointer = (index: string, line: number, words: Partial<EntryWords>, style: EntryStyle) =>
  editIndex(index, (tree) => {
    const entry = noteEntriesIn(tree).find((candidate) => candidate.line === line);
    if (entry) rewordEntry(entry, words, style);
  });
