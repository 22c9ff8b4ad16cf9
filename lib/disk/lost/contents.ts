import { dirname, join } from "node:path";
import { listDir, lstatOf, realPath } from "@/lib/disk/files/look";
import { mayFollow } from "@/lib/disk/trust";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { findNote } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";

export interface Contents {
  /** Every file and link, hidden or not. `path` is relative, with `/`. */
  files: { path: string; size: number }[];
  /** The folder and its sub-folders, absolute. */
  dirs: string[];
  /** What no plan can take, and why. */
  staying: { path: string; why: string }[];
}

/** All that a folder holds, where the model lists only its Markdown. Links are listed, never followed. */
export function contentsOf(folder: Folder): Contents {
  const contents: Contents = { files: [], dirs: [], staying: [] };
  const queue = folder.trusted ? [""] : [];
  for (const prefix of queue) {
    contents.dirs.push(join(folder.path, prefix, "."));
    for (const entry of listDir(join(folder.path, prefix))) {
      const path = !prefix && isIndex(folder, entry.name) ? INDEX_NAME : prefix + entry.name;
      const file = join(folder.path, path);
      const size = lstatOf(file)?.size ?? 0;
      const stay = (why: string) => contents.staying.push({ path, why });
      if (entry.name === ".git") stay("it is a git repository");
      else if (contents.files.length >= LIMITS.filesPerFolder) stay("the folder holds too many files");
      else if (entry.isDirectory()) queue.push(`${path}/`);
      else if (!entry.isFile() && !entry.isSymbolicLink()) stay("it is not a regular file");
      else if (size > LIMITS.fileBytes) stay(`it is over the limit of ${formatBytes(LIMITS.fileBytes)}`);
      else if (entry.isSymbolicLink() && !mayFollow(folder.boundary, folder.configDir, realPath(file))) {
        stay("it is a link to a place you have not trusted");
      } else contents.files.push({ path, size });
    }
  }
  return contents;
}

/** Where the disk ignores case, the index may be spelt `memory.md`. If it is a note, the folder lists it as one. */
const isIndex = (folder: Folder, name: string) =>
  folder.index !== null && /^memory\.md$/i.test(name) && !findNote(folder, name);

const isLink = (path: string) => lstatOf(path)?.isSymbolicLink() ?? false;

/** The paths that lead to a folder through a link: the usual way to share one between machines. */
export function linksTo(folder: Folder): { alias: string; isOwnLink: boolean }[] {
  return folder.aliases.flatMap((alias) => {
    const isOwnLink = isLink(alias);
    return isOwnLink || (folder.kind !== "custom" && isLink(dirname(alias))) ? [{ alias, isOwnLink }] : [];
  });
}
