import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { linksIn } from "@/lib/memory/index/entries";
import { type LinkRemoval, removeLinks } from "@/lib/memory/index/remove-links";
import { indexPathsOf } from "@/lib/memory/index/sub-index";
import type { IndexNode } from "@/lib/memory/index/tree";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import type { Folder } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import type { Steps } from "@/lib/memory/util/steps";
import { describeNotes, pathsByFolder, readAhead, type Selection } from "./selection";

/** How to tell the links to some notes, in the folder's file `from`. */
export function linksTo(folder: Folder, from: string, paths: Set<string | null>): LinkRemoval {
  return {
    isTarget: (link) => paths.has(linkedPath(folder, from, link)),
    isOther: (link) => link.kind === "file" || linkedPath(folder, from, link) !== null,
  };
}

/** Lets the user choose whether lines under a removed entry go too, and says what that costs. */
export function askAbout(plan: PlanBuilder, under: IndexNode[]): void {
  plan.linesUnder += under.reduce((sum, { lines }) => sum + lines.length, 0);
  const linking = plan.withChildren ? under.filter((node) => linksIn(node).length).length : 0;
  if (linking) plan.notice(`${plural(linking, "line")} with a link will go too. The notes that they lead to stay.`);
}

export function removeLinksIn(plan: PlanBuilder, file: string, removal: LinkRemoval): void {
  const { text, under } = removeLinks(plan.text(file) ?? "", { ...removal, withChildren: plan.withChildren });
  askAbout(plan, under);
  plan.edit(file, () => text);
}

/** Takes the notes' entries out of the index and its sub-indexes. */
export function removeEntries(plan: PlanBuilder, folder: Folder, paths: string[]): void {
  const gone = new Set<string | null>(paths);
  for (const from of indexPathsOf(folder)) {
    const file = fileIn(folder, from);
    if (!gone.has(from) && plan.exists(file)) removeLinksIn(plan, file, linksTo(folder, from, gone));
  }
}

export function deleteNotes(plan: PlanBuilder, folder: Folder, paths: string[]): string {
  for (const path of paths) plan.remove(fileIn(folder, path));
  removeEntries(plan, folder, paths);
  return `Delete ${describeNotes(paths)}`;
}

export function* deleteSelection(plan: PlanBuilder, selection: Selection): Steps<string> {
  yield* readAhead(plan, selection);
  for (const [folder, paths] of pathsByFolder(plan, selection)) yield void deleteNotes(plan, folder, paths);
  return `Delete ${describeNotes(selection.map(({ path }) => path))}`;
}
