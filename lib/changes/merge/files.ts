import { join, sep } from "node:path";
import type { Write } from "@/lib/changes/plan";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { UserError } from "@/lib/memory/errors";
import type { Folder } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import { restoreLineEndings } from "@/lib/memory/text/line-endings";
import { decode, encode, toLf } from "@/lib/memory/text/text";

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

/** What the plan has at a path. Something that cannot be read is still in the way. */
export function heldIn(plan: PlanBuilder, file: string): Write | "unreadable" | null {
  try {
    return plan.content(file);
  } catch (error) {
    if (error instanceof UserError) return "unreadable";
    throw error;
  }
}

/** Why no entry can be added to the folder's index, if that is so. */
export function whyIndexIsFixed(plan: PlanBuilder, folder: Folder): string | null {
  const index = heldIn(plan, indexFileOf(folder));
  if (!index) return null;
  if (index === "unreadable" || folder.index?.untrustedTarget) return "cannot be read";
  const decoded = decode(index.bytes);
  if (!decoded) return "holds a NUL byte";
  if (!decoded.lossless) return "is not valid UTF-8 or UTF-16";
  return index.mode !== undefined && !(index.mode & 0o200) ? "is read-only" : null;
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
