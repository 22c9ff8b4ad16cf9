import { join, relative, sep } from "node:path";
import { UserError } from "@/lib/memory/errors";
import { LIMITS } from "@/lib/memory/limits";
import { findNote } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";

const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$)/i;

/** The absolute path for a name inside a folder. Refuses any name that could leave it or that it would not list. */
export function fileIn(folder: Folder, path: string): string {
  refuseIfUntrusted(folder);
  if (findNote(folder, path)) return join(folder.path, path);
  const parts = path.split("/");
  const refuse = (why: string) =>
    new UserError("bad-request", `"${path}" cannot be a file in a memory folder: ${why}.`);
  if (parts.some((part) => !part || part.startsWith("."))) throw refuse("a part of it is empty or starts with a dot");
  if (/[\\:\p{Cc}]/u.test(path)) throw refuse("it holds a backslash, a colon or a control character");
  if (parts.some((part) => new TextEncoder().encode(part).length > 255)) throw refuse("the name is too long");
  if (parts.length > LIMITS.folderDepth) throw refuse(`it is more than ${LIMITS.folderDepth} levels deep`);
  if (folder.kind !== "custom" && !isMarkdownPath(path)) throw refuse("the name must end in .md");
  return join(folder.path, ...parts);
}

/** For a name that the user makes up: the folder may reach any system, by sync, git or a backup. */
export function refuseIfUnportable(path: string): void {
  const parts = path.split("/");
  const refuse = (why: string) => new UserError("bad-request", `"${path}" cannot be a file's name: Windows ${why}.`);
  const forbidden = /[<>"|?*]/.exec(path)?.[0];
  const device = parts.map((part) => DEVICE.exec(part)?.[1]).find(Boolean);
  if (forbidden) throw refuse(`does not allow ${forbidden} in one`);
  if (device) throw refuse(`keeps "${device}" for a device`);
  if (parts.some((part) => /[. ]$/.test(part))) throw refuse("drops a dot or space at the end of one");
}

/** The reverse: a file's path relative to a directory, with `/` on every system. */
export const pathIn = (dir: string, file: string) => relative(dir, file).replaceAll(sep, "/");

export function refuseIfUntrusted({ trusted, path }: Folder): void {
  if (!trusted)
    throw new UserError("forbidden", `A repository points to ${path}, and you have not trusted that folder.`);
}
