import { delimiter, dirname, isAbsolute, join } from "node:path";
import { realPath, statOf } from "@/lib/disk/files/look";
import { isInside } from "@/lib/memory/paths";
import { programFiles } from "./system";

/** The directories of a PATH that a repository has no say in. `npx` puts the repository's own in front. */
export function dirsOutside(repository: string, path = ""): string[] {
  return path
    .split(delimiter)
    .filter((dir) => isAbsolute(dir) && !/node_modules/.test(dir) && !isInside(repository, dir));
}

/** The first program of this name in these directories that is the user's own, and not a link into the repository. */
export function findOutside(
  repository: string,
  name: string,
  dirs: string[],
  isUsable: (file: string) => boolean,
): string | null {
  const root = realPath(repository);
  for (const file of dirs.flatMap((dir) => programFiles(join(dir, name)))) {
    if (!statOf(file)?.isFile() || !isUsable(file)) continue;
    if (!isInside(root, realPath(dirname(file))) && !isInside(root, realPath(file))) return file;
  }
  return null;
}

/** Only a shell can start one. */
export const isBatchFile = (file: string) => /\.(?:cmd|bat)$/.test(file);
