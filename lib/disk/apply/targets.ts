import { basename, dirname, join } from "node:path";
import type { Plan, Step } from "@/lib/changes/plan";
import { lstatOf, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { instructionFiles, linkedFilesOf } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { isBeneath, isLink } from "./folder-links";

/** The path with its directory resolved, but not the file itself if it is a link. */
export const ownPath = (file: string) => join(realPath(dirname(file)), basename(file));

/** A write goes through a link to what it leads to. Removing or creating a link touches only the link. */
function targetOf({ file, write, expected }: Step, removedLinks: string[]): string {
  const link = removedLinks.find((removed) => isBeneath(removed, file));
  if (link) return ownPath(link) + file.slice(link.length);
  // A new file keeps its own spelling, or renaming `a.md` to `A.md` would lead back to `a.md` where case is ignored.
  return write && !write.link && expected !== null ? realPath(file) : ownPath(file);
}

/** The file that stands where a directory above `path` would have to be. */
export function fileInTheWayOf(path: string): string | undefined {
  const nearest = selfAndParents(dirname(path)).find((dir) => lstatOf(dir));
  return nearest && statOf(nearest)?.isFile() ? nearest : undefined;
}

/** Each step with the real path that it changes. */
export function withTargets(steps: Step[]): { step: Step; target: string }[] {
  const removedLinks = steps.filter(({ file, write }) => !write && isLink(file)).map(({ file }) => file);
  return steps.map((step) => ({ step, target: targetOf(step, removedLinks) }));
}

/** Every trusted folder, each file and sub-folder that a trusted link in one leads to, and the instruction files. */
const knownPlaces = memoize((model: Model): Set<string> => {
  const folders = model.folders.filter((folder) => folder.trusted);
  const linked = folders.flatMap(linkedFilesOf);
  const files = [...linked, ...instructionFiles(model).values()].filter((file) => !file.problem);
  const dirs = folders.flatMap((folder) => [folder.path, ...folder.dirs.map(realPath)]);
  return new Set([...dirs, ...files.map((file) => file.realFile)]);
});

const isKnownPlace = (model: Model, real: string) => selfAndParents(real).some((path) => knownPlaces(model).has(path));

/** Refuses a plan that would write anywhere but in the known places and those it was expressly allowed. */
export function checkTargets(model: Model, plan: Plan): void {
  const allowed = new Set(plan.allowed);
  const targets = new Set<string>();
  for (const { step, target } of withTargets(plan.steps)) {
    if (!isKnownPlace(model, target) && !selfAndParents(target).some((path) => allowed.has(path))) {
      throw new UserError("forbidden", `${step.file} leads outside the memory folders and instruction files.`);
    }
    if (targets.has(target)) {
      throw new UserError(
        "conflict",
        `Two of these files are links to one file, ${target}. Change them one at a time.`,
      );
    }
    targets.add(target);
  }
}
