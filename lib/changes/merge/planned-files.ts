import { loadIndex } from "@/lib/memory/client/load";
import type { Folder, IndexFile, Note, TextFile } from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";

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
