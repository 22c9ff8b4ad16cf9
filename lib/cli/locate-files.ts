import { basename, dirname, join, resolve } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { expandHome } from "@/lib/disk/environment";
import { lstatOf, realPath, selfAndParents } from "@/lib/disk/files/look";
import { UserError } from "@/lib/memory/errors";
import type { Model } from "@/lib/memory/model";

/** The folder and the path in it of each file that a command was given, once each. */
export function locateFiles(model: Model, given: string[]): { folderId: string; path: string }[] {
  const folders = new Map(model.folders.map((folder) => [folder.path, folder]));
  const found = given.map((name) => {
    const absolute = resolve(expandHome(name, model.home));
    if (!lstatOf(absolute)) throw new UserError("not-found", `${absolute} does not exist.`);
    // The note may itself be a link, which is not followed.
    const file = join(realPath(dirname(absolute)), basename(absolute));
    const folder = folders.get(selfAndParents(dirname(file)).find((dir) => folders.has(dir)) ?? "");
    if (!folder) throw new UserError("not-found", `${absolute} is in no memory folder. Name its folder with --folder.`);
    return [file, { folderId: folder.id, path: pathIn(folder.path, file) }] as const;
  });
  return [...new Map(found).values()];
}
