import { join, sep } from "node:path";
import { UserError } from "@/lib/memory/errors";
import { restoreLineEndings } from "@/lib/memory/line-endings";
import type { Folder } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import { decode, encode, toLf } from "@/lib/memory/text";

/** A file on its way into a folder. */
export interface IncomingFile {
  /** Relative to the folder, with `/`. */
  path: string;
  bytes: Uint8Array;
  mtimeMs: number;
  mode?: number;
  /** Set for a symlink, which arrives as one, unedited. */
  link?: string;
}

/** As `fileIn`, but for any file that a folder may hold, hidden or not Markdown. */
export function placeIn(folder: Folder, path: string): string {
  const parts = path.replaceAll(sep, "/").split("/");
  if (parts.some((part) => /^\.{0,2}$|\0/.test(part))) {
    throw new UserError("bad-request", `"${path}" is not a path inside a memory folder.`);
  }
  return join(folder.path, ...parts);
}

/** Null for what is not Markdown text. */
export function markdownOf({ path, bytes }: Pick<IncomingFile, "path" | "bytes">): string | null {
  const decoded = isMarkdownPath(path) ? decode(bytes) : null;
  return decoded && toLf(decoded.text);
}

/** The file with other text, in its own encoding and line endings. One that could be damaged by that stays as it is. */
export function withText(file: IncomingFile, text: string): IncomingFile {
  const decoded = decode(file.bytes);
  if (!decoded?.lossless || file.link || toLf(decoded.text) === text) return file;
  return { ...file, bytes: encode(restoreLineEndings(decoded.text, text), decoded) };
}
