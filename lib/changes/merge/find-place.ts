import type { PlanBuilder } from "@/lib/changes/plan-builder";
import type { Folder } from "@/lib/memory/model";
import { sameBytes } from "@/lib/memory/text/text";
import { heldIn, type IncomingFile, markdownOf, placeIn } from "./files";
import type { MergedFile, MergeOptions } from "./merge";
import { suffixFor, withoutSuffixes, withSuffix } from "./names";
import { replacePaths } from "./replace-paths";

/** Of a file's possible names, the one that already holds it, else the first that is free. `suffix` is null for its own. */
export function findPlace(
  plan: PlanBuilder,
  folder: Folder,
  file: IncomingFile,
  { choices = {}, replace = [], reserved, taken }: MergeOptions & { reserved: Set<string>; taken: Set<string> },
): Omit<MergedFile, "path"> & { suffix: string | null } {
  const text = markdownOf(file);
  const isSame = (held: ReturnType<typeof heldIn>) => {
    if (!held || held === "unreadable") return false;
    const { bytes } = held;
    if (sameBytes(bytes, file.bytes)) return true;
    const other = markdownOf({ path: file.path, bytes });
    if (text === null || other === null || other.includes("\ufffd")) return false;
    return [text, replacePaths(text, replace)].some((own) => withoutSuffixes(own) === withoutSuffixes(other));
  };
  const heldAt = (path: string) => heldIn(plan, placeIn(folder, path));
  // A name that differs only in letter case is the same name on most laptops.
  const isFree = (path: string) => !heldAt(path) && !taken.has(path.normalize().toLowerCase());
  const own = { to: file.path, suffix: null };
  const held = heldAt(file.path);
  if (isSame(held)) return { ...own, outcome: "identical" };
  const choice = Object.hasOwn(choices, file.path) ? choices[file.path] : "both";
  if (held && held !== "unreadable" && (choice === "existing" || choice === "incoming"))
    return { ...own, outcome: choice };
  if (isFree(file.path) && withSuffix(file.path, "") === file.path) return { ...own, outcome: "added" };

  // Carried back and forth between two machines, one text comes under several of these names.
  for (let attempt = 0; ; attempt++) {
    const suffix = suffixFor(attempt);
    const to = withSuffix(file.path, suffix);
    if (isSame(heldAt(to))) return { to, suffix, outcome: "identical" };
    if (!suffix || reserved.has(to) || !isFree(to)) continue;
    if (isFree(file.path)) return { ...own, outcome: "added" };
    // `a.md` and `a-merged.md` would otherwise both take the next name.
    reserved.add(to);
    return { to, suffix, outcome: "both" };
  }
}
