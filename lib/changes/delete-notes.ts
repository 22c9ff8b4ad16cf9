import { removeLinks } from "@/lib/memory/index-edit";
import type { Link } from "@/lib/memory/links";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { linkedPath } from "@/lib/memory/resolve-link";
import { fileIn } from "./folder-file";
import { indexFileOf, type PlanBuilder } from "./plan-builder";
import { describeNotes, pathsByFolder, type Selection } from "./selection";

/** Takes the notes' entries out of the index. A line that also points elsewhere, or states a fact, keeps the rest. */
export function removeEntries(plan: PlanBuilder, folder: Folder, paths: string[]): void {
  if (!plan.exists(indexFileOf(folder))) return;
  const gone = new Set<string | null>(paths);
  const isGone = (link: Link) => gone.has(linkedPath(folder, INDEX_NAME, link));
  const leadsOn = (link: Link) => link.kind === "file" || linkedPath(folder, INDEX_NAME, link) !== null;
  plan.edit(indexFileOf(folder), (text) => removeLinks(text, isGone, leadsOn));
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
