import { basename, dirname, join } from "node:path";
import type { Plan, Step } from "@/lib/changes/plan";
import { lstatOf, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import { instructionFiles, linkedFilesOf } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { memoize } from "@/lib/memory/util/memoize";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { isBeneath, isLink } from "./folder-links";

/** The path with its directory resolved, but not the file itself if it is a link. */
export const ownPath = (file: string) => join(realPath(dirname(file)), basename(file));

/** As `ownPath`, for many files at one moment: each directory is resolved once. */
export function ownPaths(): typeof ownPath {
  const realDirs = new Map<string, string>();
  return (file) => {
    const dir = dirname(file);
    const real = realDirs.get(dir) ?? realPath(dir);
    realDirs.set(dir, real);
    return join(real, basename(file));
  };
}

/** A write goes through a link to what it leads to. Removing or creating a link touches only the link. */
function targetOf({ file, write, expected }: Step, removedLinks: string[], ownPathOf: typeof ownPath): string {
  const link = removedLinks.find((removed) => isBeneath(removed, file));
  if (link) return ownPathOf(link) + file.slice(link.length);
  // A new file keeps its own spelling, or renaming `a.md` to `A.md` would lead back to `a.md` where case is ignored.
  return write && !write.link && expected !== null ? realPath(file) : ownPathOf(file);
}

/** The file that stands where a directory above `path` would have to be. */
export function fileInTheWayOf(path: string): string | undefined {
  const nearest = selfAndParents(dirname(path)).find((dir) => lstatOf(dir));
  return nearest && statOf(nearest)?.isFile() ? nearest : undefined;
}

/** Each step with the real path that it changes. */
export function* withTargets(steps: Step[]): Steps<{ step: Step; target: string }[]> {
  const removedLinks = (yield* mapInSteps(steps, ({ file, write }) => (!write && isLink(file) ? [file] : []))).flat();
  const ownPathOf = ownPaths();
  return yield* mapInSteps(steps, (step) => ({ step, target: targetOf(step, removedLinks, ownPathOf) }));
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
export const checkTargets = (model: Model, plan: Plan) => atOnce(checkTargetsInSteps(model, plan));

export function* checkTargetsInSteps(model: Model, plan: Plan): Steps {
  const allowed = new Set(plan.allowed);
  const targets = new Set<string>();
  for (const { step, target } of yield* withTargets(plan.steps)) {
    yield;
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
