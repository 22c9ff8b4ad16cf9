import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { replacePaths } from "@/lib/changes/replace-paths";
import type { Folder } from "@/lib/memory/model";
import { sameBytes } from "@/lib/memory/text";
import { type IncomingFile, markdownOf, placeIn } from "./files";
import type { MergedFile, MergeOptions } from "./merge";
import { suffixFor, withoutSuffixes, withSuffix } from "./names";

/** The first of a file's possible names that is free or already holds it. */
export function findPlace(
  plan: PlanBuilder,
  folder: Folder,
  file: IncomingFile,
  { choices = {}, replace = [], reserved, taken }: MergeOptions & { reserved: Set<string>; taken: Set<string> },
): Omit<MergedFile, "path"> & { suffix: string } {
  const text = markdownOf(file);
  const isSame = (bytes: Uint8Array) => {
    if (sameBytes(bytes, file.bytes)) return true;
    const other = markdownOf({ path: file.path, bytes });
    if (text === null || other === null || other.includes("\ufffd")) return false;
    return [text, replacePaths(text, replace)].some((own) => withoutSuffixes(own) === withoutSuffixes(other));
  };
  const choice = Object.hasOwn(choices, file.path) ? choices[file.path] : "both";
  for (let attempt = 0; ; attempt++) {
    const suffix = suffixFor(attempt);
    const to = withSuffix(file.path, suffix);
    if (suffix && reserved.has(to)) continue;
    const held = plan.content(placeIn(folder, to));
    // A name that differs only in letter case is the same name on most laptops.
    if (!held && taken.has(to.normalize().toLowerCase())) continue;
    if (!held) return { to, suffix, outcome: suffix ? "both" : "added" };
    if (isSame(held.bytes)) return { to, suffix, outcome: "identical" };
    if (!suffix && (choice === "existing" || choice === "incoming")) return { to, suffix, outcome: choice };
  }
}
