import type { Conventions } from "@/lib/memory/conventions";
import { isNoteType } from "@/lib/memory/model";
import { writeScalar } from "./scalar";

/** A free file name for a new note, in the folder's style. */
export function fileNameFor(
  title: string,
  type: string | null,
  { typePrefix, wordSeparator }: Conventions,
  isTaken: (path: string) => boolean,
): string {
  const unaccented = title
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  const words = (unaccented.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["note"]).slice(0, 8);
  const prefix = typePrefix && isNoteType(type) ? `${type}_` : "";
  if (prefix && words[0] === type && words.length > 1) words.shift();
  const stem = prefix + [...words.join(wordSeparator)].slice(0, 60).join("");
  // `memory.md` is the index on a disk that ignores case, and Windows keeps a few names for devices.
  const reserved = /^(?:memory|con|prn|aux|nul|com\d|lpt\d)$/.test(stem);
  for (let n = reserved ? 2 : 1; ; n++) {
    const path = `${stem}${n > 1 ? wordSeparator + n : ""}.md`;
    if (!isTaken(path)) return path;
  }
}

export interface NewNote {
  name: string;
  description: string;
  type: string;
  body: string;
  modifiedMs: number;
}

export function newNoteText(note: NewNote, shape: Conventions["shape"]): string {
  const pair = (key: string, value: string) => `${key}: ${writeScalar(value, "plain")}`;
  const stamps = [pair("type", note.type), pair("modified", new Date(note.modifiedMs).toISOString())];
  const rest = shape === "nested" ? ["metadata:", ...stamps.map((line) => `  ${line}`)] : stamps;
  const frontmatter = [pair("name", note.name), pair("description", note.description), ...rest].join("\n");
  return `---\n${frontmatter}\n---\n\n${note.body}${note.body.endsWith("\n") ? "" : "\n"}`;
}
