import { BUDGET } from "@/lib/memory/client/size-limits";
import { type Group, groupOf } from "@/lib/memory/groups";
import { type Entry, entriesOf } from "@/lib/memory/index/entries";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type IndexFile } from "@/lib/memory/model";
import { type Section, sectionsOf } from "./sections";

/** What a line is spent on: an entry for a note of some type, a fact ("index"), or headings and blank lines. */
export type Spending = Group | "layout";

export interface SectionUse extends Section {
  size: number;
  /** How much of `size` is past the cut. */
  lost: number;
  kinds: Partial<Record<Spending, number>>;
}

export interface BudgetUse {
  /** That of the tighter limit. Every size is in it. */
  unit: "line" | "character";
  limit: number;
  sections: SectionUse[];
}

function spendingOf(folder: Folder, { kind, pointer, links, nodes }: Entry): Spending {
  if (kind === "heading" || nodes[0].kind === "table") return "layout";
  const link = pointer?.link ?? (nodes[0].kind === "row" ? links[0] : undefined);
  if (!link) return "index";
  const note = findNote(folder, linkedPath(folder, INDEX_NAME, link) ?? "");
  return groupOf({ kind: "note", type: note?.type ?? null });
}

/** What each section of an index spends of its budget, and on what. */
export function budgetUse(folder: Folder, index: IndexFile): BudgetUse {
  const { load } = index;
  const inLines = load.lines / BUDGET.lines >= load.chars / BUDGET.chars;
  const spending = new Map<number, Spending>();
  for (const entry of entriesOf(index)) {
    const kind = spendingOf(folder, entry);
    for (let line = entry.line; line <= entry.endLine; line++) spending.set(line, kind);
  }

  // As Claude counts: without frontmatter, comments and the blank lines at either end.
  const stripped = new Set(load.strippedLines);
  const kept = index.text.split("\n").flatMap((text, i) => (stripped.has(i + 1) ? [] : { text, line: i + 1 }));
  const hasText = ({ text }: { text: string }) => text.trim() !== "";
  const counted = kept.slice(kept.findIndex(hasText), kept.findLastIndex(hasText) + 1);

  const sections = sectionsOf(index).map((section): SectionUse => ({ ...section, size: 0, lost: 0, kinds: {} }));
  const lineBreak = index.crlf ? 2 : 1;
  let at = 0;
  for (const [i, { text, line }] of counted.entries()) {
    while ((sections[at + 1]?.line ?? Infinity) <= line) at++;
    const section = sections[at] as SectionUse;
    const kind = (text.trim() && spending.get(line)) || "layout";
    const size = inLines ? 1 : text.length + (i < counted.length - 1 ? lineBreak : 0);
    section.size += size;
    section.kinds[kind] = (section.kinds[kind] ?? 0) + size;
    if (line >= (load.cutAt ?? Infinity)) section.lost += size - (line === load.cutAt && !inLines ? load.cutColumn : 0);
  }
  return {
    unit: inLines ? "line" : "character",
    limit: inLines ? BUDGET.lines : BUDGET.chars,
    sections: sections.filter(({ size }) => size > 0),
  };
}
