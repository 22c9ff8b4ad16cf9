import { basename } from "node:path";
import type { FolderKind, FolderSource } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { idOf, realPath } from "./look";
import type { Scan } from "./scan";
import type { Place } from "./settings";
import { isWithin } from "./trust";

/** A folder of the user's own, unless `details` say otherwise. */
export function folderSource(dir: string, kind: FolderKind, details: Partial<FolderSource> = {}): FolderSource {
  const path = realPath(dir);
  return {
    id: idOf(path),
    path,
    aliases: [dir],
    kind,
    name: basename(path),
    configDir: null,
    projectId: null,
    alsoUsedBy: [],
    agent: null,
    boundary: null,
    trusted: true,
    ...details,
  };
}

/** How far to trust a folder that is reached through a repository's own tree. Empty for any other. */
export function repositoryTrust(scan: Scan, configDir: string, place: Place, dir: string): Partial<FolderSource> {
  if (!isInside(place.dir, dir) && !isInside(place.root, dir)) return {};
  if (isInside(configDir, dir)) return {};
  const boundary = [place.dir, place.root, ...scan.trusted];
  const real = realPath(dir);
  return { boundary: [...boundary, real], trusted: isWithin([...boundary, realPath(configDir)], real) };
}
