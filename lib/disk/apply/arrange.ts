import { dirname } from "node:path";
import type { FileContent, Plan } from "@/lib/changes/plan";
import { lstatOf, selfAndParents } from "@/lib/disk/files/look";
import { isBeneath, treeOf } from "./folder-links";
import { directoriesAt } from "./place-file";

interface Inspected {
  file: string;
  before: FileContent | null;
  after: FileContent | null;
}

/**
 * Orders the steps, and finds the directories that they make or may remove. A link goes before a folder takes its
 * place, and comes only once the folder in its place is empty.
 */
export function arrange<T extends Inspected>(inspected: T[], plan: Plan) {
  const wanted = (plan.dirs ?? []).map(({ path }) => path);
  const needed = [...new Set([...inspected.map(({ file }) => dirname(file)), ...wanted])];
  const isAtOrBeneath = (link: string, dir: string) => dir === link || isBeneath(link, dir);
  const givingWay = inspected.filter(
    ({ file, before, after }) => before?.link && !after && needed.some((dir) => isAtOrBeneath(file, dir)),
  );
  const replacing = inspected.filter(({ file, after }) => after?.link && lstatOf(file)?.isDirectory());
  const ordinary = inspected.filter((step) => !givingWay.includes(step) && !replacing.includes(step));

  const isMissing = (dir: string) => !lstatOf(dir) || givingWay.some(({ file }) => isAtOrBeneath(file, dir));
  const affected = [...wanted, ...plan.pruneDirs, ...replacing.flatMap(({ file }) => treeOf(file).dirs)];
  return {
    steps: [...givingWay, ...ordinary, ...replacing],
    givingWay,
    createdDirs: [...new Set(needed.flatMap((dir) => selfAndParents(dir).filter(isMissing)))],
    formerDirs: directoriesAt(affected.filter((dir) => !isMissing(dir))),
  };
}
