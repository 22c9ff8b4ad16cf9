import { join } from "node:path";
import { isDirectory, listDir } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { isWindows, pathKey, possibleSlugs, spellingsOf } from "@/lib/disk/system/system";
import { dashed, SLUG_LENGTH, slugStyle } from "@/lib/memory/client/slug";
import { append } from "@/lib/memory/util/group-by";

export interface Walk {
  /** Directories that have this slug. */
  found: string[];
  /** Where each trail that led nowhere stopped, and the part of the slug left over; the longest trail first. */
  ends: { dir: string; rest: string }[];
}

const MOST_DIRS = 2000;
const keyOf = (name: string) => pathKey(dashed(name));

/** A slug cannot be inverted, so this descends into every directory whose name fits the next part of it. */
export function walkSlug(scan: Scan, slug: string): Walk | null {
  if (slugStyle(slug) !== (isWindows() ? "windows" : "posix")) return null;
  const isCut = slug.length > SLUG_LENGTH;
  const whole = dashed(slug).slice(isWindows() ? 3 : 1, SLUG_LENGTH);
  const queue = [{ dir: isWindows() ? `${slug.charAt(0).toUpperCase()}:\\` : "/", rest: whole }];
  const walk: Walk = { found: [], ends: [] };

  for (const { dir, rest } of queue) {
    if (isCut ? possibleSlugs(dir).includes(slug) : rest === "") {
      if (isDirectory(dir)) walk.found.push(dir);
      else walk.ends.push({ dir, rest });
      continue;
    }
    const children = childrenOf(scan, dir);
    const queued = queue.length;
    for (let end = 1; end <= rest.length; end++) {
      if (end < rest.length && (rest[end] !== "-" || (end + 1 === rest.length && !isCut))) continue;
      for (const name of children.get(keyOf(rest.slice(0, end))) ?? []) {
        queue.push({ dir: join(dir, name), rest: rest.slice(end + 1) });
      }
    }
    // Past the cut only the hash can tell, so try whatever begins with what is left.
    for (const [key, names] of isCut ? children : []) {
      if (key.length <= rest.length || !key.startsWith(keyOf(rest))) continue;
      for (const name of names) queue.push({ dir: join(dir, name), rest: "" });
    }
    if (queue.length === queued && rest) walk.ends.push({ dir, rest });
    if (queue.length > MOST_DIRS) queue.length = MOST_DIRS;
  }
  walk.ends.sort((a, b) => a.rest.length - b.rest.length);
  return walk;
}

function childrenOf(scan: Scan, dir: string): Map<string, string[]> {
  return scan.once(`children ${dir}`, () => {
    const children = new Map<string, string[]>();
    for (const entry of listDir(dir)) {
      if (!entry.isDirectory() && !entry.isSymbolicLink()) continue;
      for (const key of new Set(spellingsOf(entry.name).map(keyOf))) append(children, key, entry.name);
    }
    return children;
  });
}
