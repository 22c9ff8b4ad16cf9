import { dirname, join } from "node:path";
import { readSettings } from "@/lib/disk/client/settings";
import { isDirectory, lstatOf, realPath, subDirs } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";

/**
 * The directories of the projects that were synced here. The setting goes along when one is renamed, so for one that
 * is gone, it is the directory beside it whose setting names the same folder.
 */
export function syncedRoots(scan: Scan, configDir: string, syncedBefore: Record<string, string>): string[] {
  return Object.entries(syncedBefore).flatMap(([folder, root]) => {
    if (isDirectory(root)) return [root];
    const siblings = subDirs(dirname(root)).map((name) => join(dirname(root), name));
    return siblings.filter((dir) => {
      if (!lstatOf(join(dir, ".claude", "settings.local.json"))) return false;
      const { redirect } = readSettings(scan, configDir, { dir, root: dir });
      return redirect && realPath(redirect.dir) === realPath(folder);
    });
  });
}
