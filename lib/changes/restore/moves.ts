// History names a file by the path it had at the time. These follow it through the moves made here. Changes are newest first.
import { basename, dirname, join } from "node:path";
import type { Change } from "@/lib/changes/plan";

/** For each change that touched what is now `file`: its path then. For a move, that is where it came from. */
export function pastPathsOf(changes: Change[], file: string): Map<string, string> {
  const paths = new Map<string, string>();
  let path = file;
  for (const { id, files } of changes) {
    const own = files.find((entry) => entry.file === path);
    if (!own) continue;
    if (!own.before) path = files.find(({ movedTo }) => movedTo === own.file)?.file ?? path;
    paths.set(id, path);
  }
  return paths;
}

function madeAfter(changes: Change[], changeId: string): Change[] {
  const position = changes.findIndex(({ id }) => id === changeId);
  return changes.slice(0, Math.max(0, position)).reverse();
}

/** Where the file that a change touched is now. */
export const presentPathOf = (changes: Change[], changeId: string, file: string) =>
  madeAfter(changes, changeId).reduce(
    (path, { files }) => files.find((entry) => entry.file === path)?.movedTo ?? path,
    file,
  );

/** Where a file that a change deleted would be now, had it gone along each time its directory was emptied into another. */
export const presentPlaceOf = (changes: Change[], changeId: string, file: string, isGone: (dir: string) => boolean) =>
  madeAfter(changes, changeId).reduce((path, { files }) => {
    const moved = files.find((entry) => entry.movedTo && dirname(entry.file) === dirname(path))?.movedTo;
    return moved && isGone(dirname(path)) ? join(dirname(moved), basename(path)) : path;
  }, file);
