import { loadIndex } from "@/lib/memory/client/load";
import { indexFormatOf } from "@/lib/memory/conventions";
import type { IndexFile, Note } from "@/lib/memory/model";
import { type Folder, INDEX_NAME, type TextFile } from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";
import { decode, toLf } from "@/lib/memory/text/text";
import { atOnce, type Steps } from "@/lib/memory/util/steps";
import { pathIn } from "./folder-file";
import type { PlanBuilder } from "./plan-builder";

/** The folder as the plan so far would leave it, so that one step can build on the result of another. */
export const plannedFolder = (plan: PlanBuilder, folder: Folder) => atOnce(plannedFolderInSteps(plan, folder));

export function* plannedFolderInSteps(plan: PlanBuilder, folder: Folder): Steps<Folder> {
  let { index } = folder;
  const notes = new Map(folder.notes.map((note) => [note.path, note]));
  for (const file of plan.filesUnder(folder.path)) {
    yield;
    const path = pathIn(folder.path, file);
    const content = plan.content(file);
    const decoded = content && decode(content.bytes);
    if (!content || !decoded) {
      if (path === INDEX_NAME) index = null;
      notes.delete(path);
      continue;
    }
    const source: TextFile = {
      file,
      realFile: (path === INDEX_NAME ? index : notes.get(path))?.realFile ?? file,
      text: toLf(decoded.text),
      version: "",
      signature: "",
      size: content.bytes.length,
      mtimeMs: content.mtimeMs === "now" ? plan.now : content.mtimeMs,
      encoding: decoded.encoding,
      crlf: decoded.text.includes("\r\n"),
      problem: null,
    };
    if (path === INDEX_NAME) {
      index = { ...source, load: loadIndex(Buffer.from(content.bytes).toString(), indexFormatOf(folder)) };
    } else notes.set(path, { ...source, ...readNoteFields(source.text, source.mtimeMs, plan.now), path });
  }
  return { ...folder, index, notes: [...notes.values()].sort((a, b) => (a.path < b.path ? -1 : 1)) };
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

export const plannedIndex = (text: string | null, { kind, use }: Pick<Folder, "kind" | "use">): IndexFile | null =>
  text === null
    ? null
    : { ...textFile("", text, 0), load: loadIndex(text, { agent: kind === "agent", imported: use === "imported" }) };
