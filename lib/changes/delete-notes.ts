import { indexPathsOf } from "@/lib/memory/index/sub-index";
import type { Link } from "@/lib/memory/markdown/links";
import { removeLinks } from "@/lib/memory/markdown/remove-links";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import type { Folder } from "@/lib/memory/model";
import { fileIn } from "./folder-file";
import type { PlanBuilder } from "./plan-builder";
import { describeNotes, pathsByFolder, type Selection } from "./selection";

/** Takes the notes' entries out of the index and its sub-indexes. */
export function removeEntries(plan: PlanBuilder, folder: Folder, paths: string[]): void {
  const gone = new Set<string | null>(paths);
  for (const from of indexPathsOf(folder)) {
    const file = fileIn(folder, from);
    if (gone.has(from) || !plan.exists(file)) continue;
    const isGone = (link: Link) => gone.has(linkedPath(folder, from, link));
    const leadsOn = (link: Link) => link.kind === "file" || linkedPath(folder, from, link) !== null;
    plan.edit(file, (text) => removeLinks(text, isGone, leadsOn));
  }
}

export function deleteNotes(plan: PlanBuilder, folder: Folder, paths: string[]): string {
  for (const path of paths) plan.remove(fileIn(folder, path));
  removeEntries(plan, folder, paths);
  return `Delete ${describeNotes(paths)}`;
}

export function deleteSelection(plan: PlanBuilder, selection: Selection): string {
  for (const [folder, paths] of pathsByFolder(plan, selection)) deleteNotes(plan, folder, paths);
  return `Delete ${describeNotes(selection.map(({ path }) => path))}`;
}
