import { join } from "node:path";
import { loadIndex } from "@/lib/memory/client/load";
import { UserError } from "@/lib/memory/errors";
import { restoreLineEndings } from "@/lib/memory/line-endings";
import type { Folder, IndexFile, Note, TextFile } from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";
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
  const parts = path.split(process.platform === "win32" ? /[\\/]/ : "/");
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

function textFile(file: string, text: string, mtimeMs: number): TextFile {
  const unread = { version: "", signature: "", size: text.length, encoding: "utf-8", crlf: false } as const;
  return { file, realFile: file, text, mtimeMs, problem: null, ...unread };
}

/** A note or an index that is not on disk yet, so that links and reach can be worked out beforehand. */
export const plannedNote = (path: string, text: string, mtimeMs: number): Note => ({
  ...textFile(path, text, mtimeMs),
  ...readNoteFields(text, mtimeMs, mtimeMs),
  path,
});

export const plannedIndex = (text: string | null, { kind }: Pick<Folder, "kind">): IndexFile | null =>
  text === null ? null : { ...textFile("", text, 0), load: loadIndex(text, { agent: kind === "agent" }) };
