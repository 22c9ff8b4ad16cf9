import { fileIn } from "@/lib/changes/folder-file";
import { mergeIndex } from "@/lib/changes/merge/merge-index";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolderInSteps } from "@/lib/changes/planned-folder";
import { UserError } from "@/lib/memory/errors";
import { appendNode, removeNodes } from "@/lib/memory/index/edit";
import { entriesByNote, findPointer } from "@/lib/memory/index/entry-words";
import { editIndex } from "@/lib/memory/index/print";
import { backlinksOf, reachOf } from "@/lib/memory/index/reach";
import { removeLinksFrom } from "@/lib/memory/index/remove-links";
import { descendantsOf, parseIndex } from "@/lib/memory/index/tree";
import { findNote, getNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { isMarkdownPath } from "@/lib/memory/paths";
import { oneLine } from "@/lib/memory/text/words";
import type { Steps } from "@/lib/memory/util/steps";
import { linksTo, removeEntries } from "./delete-notes";
import { relink } from "./relink";
import { describeNotes } from "./selection";

/** Takes the dropped note's entry out. Lines under it join the kept note's entry if the two are siblings, else they keep it. */
function foldEntry(index: string, folder: Folder, kept: string, dropped: string): string {
  return editIndex(index, (tree) => {
    const entries = entriesByNote(tree, folder);
    const stays = entries.get(kept)?.node;
    const goes = entries.get(dropped)?.node;
    if (goes && (goes.children.length || goes.lines.length > 1)) {
      if (stays?.parent !== goes.parent || stays.kind !== "item") return;
      const { children } = goes;
      stays.lines = [...new Set([...stays.lines, ...goes.lines.slice(1)])];
      removeNodes(children);
      for (const child of children) appendNode(stays, child);
    }
    removeLinksFrom(tree, linksTo(folder, INDEX_NAME, new Set([dropped])));
  });
}

/** Deletes `dropped`. Whatever led to it now leads to `kept`, which takes over its entry if it has none that loads. */
export function keepOneNote(plan: PlanBuilder, folder: Folder, kept: string, dropped: string): string {
  const renames = new Map([[dropped, { path: kept, name: findNote(folder, kept)?.name ?? kept }]]);
  const repoint = (from: string) => plan.edit(fileIn(folder, from), (text) => relink(text, folder, from, renames));
  for (const { path } of backlinksOf(folder, dropped)) repoint(path);
  if (kept === INDEX_NAME) removeEntries(plan, folder, [dropped]);
  else if (folder.index) {
    const hasEntry = reachOf(folder).get(kept)?.reach === "loads";
    if (hasEntry) plan.edit(indexFileOf(folder), (text) => foldEntry(text, folder, kept, dropped));
    repoint(INDEX_NAME);
  }
  plan.remove(fileIn(folder, dropped));
  return `Keep ${kept} and delete ${dropped}`;
}

/** A paragraph's parts: Why and How to apply often stand on neighbouring lines. */
const labelledParts = (lines: string[]) => lines.join("\n").split(/\n(?=\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：]))/);

/** A note's body without the labelled parts that another has too. */
function withoutRepeats(body: string, other: string): string {
  const paragraphsOf = (tree: ReturnType<typeof parseIndex>) =>
    descendantsOf(tree.root).filter(({ kind, children }) => kind === "paragraph" && !children.length);
  const held = new Set(paragraphsOf(parseIndex(other)).flatMap(({ lines }) => labelledParts(lines).map(oneLine)));
  return editIndex(body, (tree) => {
    const paragraphs = paragraphsOf(tree);
    for (const paragraph of paragraphs) {
      const parts = labelledParts(paragraph.lines);
      const isRepeat = (part: string) => held.has(oneLine(part)) && (parts.length > 1 || part.startsWith("**"));
      paragraph.lines = parts.flatMap((part) => (isRepeat(part) ? [] : part.split("\n")));
    }
    removeNodes(paragraphs.filter(({ lines }) => !lines.length));
  });
}

/** What only a note's description or hook says. Both go with the note, so they join the text. */
function summariesOf(plan: PlanBuilder, folder: Folder, kept: string, dropped: string): string[] {
  const index = plan.text(indexFileOf(folder)) ?? "";
  const own = plan.text(fileIn(folder, kept));
  let said = oneLine(
    `${own} ${bodyOf(plan.text(fileIn(folder, dropped)) ?? "")} ${findPointer(index, folder, kept)?.hook}`,
  );
  return [findNote(folder, dropped)?.description, findPointer(index, folder, dropped)?.hook].flatMap((words) => {
    if (!words || said.toLowerCase().includes(oneLine(words).toLowerCase().replace(/[.…]$/, ""))) return [];
    said += ` ${oneLine(words)}`;
    return oneLine(words);
  });
}

/** As `keepOneNote`, after adding to `kept` all that only `dropped` says, each line under its own headings. */
export function mergeNotes(plan: PlanBuilder, folder: Folder, kept: string, dropped: string): string {
  const theirs = plan.text(fileIn(folder, dropped)) ?? "";
  plan.edit(fileIn(folder, kept), (text) => {
    if (kept === INDEX_NAME)
      return mergeIndex(text, theirs, { pathOf: (link) => linkedPath(folder, INDEX_NAME, link) });
    const merged = mergeIndex(text, withoutRepeats(bodyOf(theirs), text));
    return mergeIndex(merged, summariesOf(plan, folder, kept, dropped).join("\n\n"));
  });
  keepOneNote(plan, folder, kept, dropped);
  return `Merge ${dropped} into ${kept}`;
}

/** Merges each of `others` into `kept`, in turn. */
export function* mergeSelection(plan: PlanBuilder, folder: Folder, kept: string, others: string[]): Steps<string> {
  const dropped = [...new Set(others)].filter((path) => path !== kept);
  for (const path of [kept, ...dropped]) {
    const { problem, file } = getNote(folder, path);
    if (problem || !isMarkdownPath(path)) {
      throw new UserError("bad-request", `${file} cannot be merged. ${problem ?? "It is not a Markdown file."}`);
    }
  }
  // Each merge changes who links to whom, so the next one looks again.
  for (const path of dropped) mergeNotes(plan, yield* plannedFolderInSteps(plan, folder), kept, path);
  return `Merge ${describeNotes(dropped)} into ${kept}`;
}
