import { basename } from "node:path";
import type { WorkDir } from "@/lib/disk/client/settings";
import { idOf, realPath } from "@/lib/disk/files/look";
import { silentMounts } from "@/lib/disk/system/mounts";
import { behindDrive, ignoresCase } from "@/lib/disk/system/system";
import { mayHoldMemory } from "@/lib/disk/trust";
import type { FolderKind, FolderSource } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import type { Scan } from "./scan";

/** A folder of the user's own, unless `details` say otherwise. */
export function folderSource(dir: string, kind: FolderKind, details: Partial<FolderSource> = {}): FolderSource {
  const path = realPath(dir);
  const isSilent = silentMounts().some((mount) => isInside(mount, path));
  return {
    // Reached by two drive letters it is still one folder, which must never be moved into itself.
    id: idOf(isSilent ? path : behindDrive(path)),
    path,
    aliases: [dir],
    ignoresCase: ignoresCase(),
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
export function repositoryTrust(scan: Scan, configDir: string, place: WorkDir, dir: string): Partial<FolderSource> {
  const repository = [place.dir, place.root];
  const real = realPath(dir);
  const isInRepository = (path: string) => repository.some((root) => isInside(root, path));
  if (isInside(configDir, dir) || !(isInRepository(dir) || isInRepository(real))) return {};
  const isLinkedByRepository = real !== dir && isInRepository(dir);
  return {
    boundary: [...repository, ...scan.trusted, real],
    trusted: !isLinkedByRepository || mayHoldMemory(scan.trusted, repository, configDir, real),
  };
}
