import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { getFolder } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { append } from "@/lib/memory/util/group-by";
import { mapInSteps } from "@/lib/memory/util/steps";

/** Notes that the user picked, perhaps across folders. A `version` that is given must still be on disk. */
export type Selection = { folderId: string; path: string; version?: string }[];

export function pathsByFolder(plan: PlanBuilder, selection: Selection): Map<Folder, string[]> {
  const groups = new Map<Folder, string[]>();
  for (const { folderId, path, version } of selection) {
    const folder = getFolder(plan.model, folderId);
    if (version) plan.expect(fileIn(folder, path), version);
    append(groups, folder, path);
  }
  return groups;
}

/** Has the plan read each note, which is most of the time that a large selection takes. */
export const readAhead = (plan: PlanBuilder, selection: Selection) =>
  mapInSteps(selection, ({ folderId, path }) => plan.content(fileIn(getFolder(plan.model, folderId), path)));

/** "old.md" or "3 notes", for a plan's summary. */
export const describeNotes = (paths: string[]) => (paths.length === 1 ? `${paths[0]}` : plural(paths.length, "note"));
