import { fileIn } from "@/lib/changes/folder-file";
import { realPath, sha256, statOf } from "@/lib/disk/files/look";
import { readContent } from "@/lib/disk/files/read-file";
import { mayFollow } from "@/lib/disk/trust";
import { UserError } from "@/lib/memory/errors";
import type { Folder } from "@/lib/memory/model";
import { decode } from "@/lib/memory/text/text";

export function textAndVersion(file: string, bytes: Uint8Array) {
  const decoded = decode(bytes);
  if (!decoded) throw new UserError("unreadable", `${file} is a binary file, not text.`);
  return { text: decoded.text, version: sha256(bytes) };
}

/** One file of a folder, straight from the disk. */
export function readFolderFile(folder: Folder, path: string) {
  const file = fileIn(folder, path);
  const real = realPath(file);
  if (real !== file && !mayFollow(folder.boundary, folder.configDir, real)) {
    throw new UserError("forbidden", `${file} is a link to ${real}, and you have not trusted that.`);
  }
  const content = readContent(file);
  if (!content) throw new UserError("not-found", `${path} is not in ${folder.path}.`);
  if (content.link && !statOf(file)?.isFile())
    throw new UserError("unreadable", `${file} is a link that leads to no file.`);
  return textAndVersion(file, content.bytes);
}
