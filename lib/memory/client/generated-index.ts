import type { Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { memoize } from "@/lib/memory/util/memoize";
import { asSent, visibleOnly } from "./as-sent";
import { clientFields } from "./client-fields";
import { BUDGET } from "./size-limits";

const LINE_LENGTH = 150;
const SEPARATOR = " — ";
const LEFT_OUT = /[()[\]\t\n]|(?:^|\/)(?:\.|MEMORY\.md$)/;
const RESERVED_FOLDER = /(?:^|\/)(?:logs|sessions|team|proposals)\//i;

export interface GeneratedIndex {
  text: string;
  /** Paths of the notes that made it into the list, in its order. */
  listed: string[];
}

/** The list that the client builds for a folder with no MEMORY.md. */
export const generatedIndex = memoize((notes: Note[]): GeneratedIndex => {
  const newestFirst = notes.filter(isListable).sort((a, b) => b.mtimeMs - a.mtimeMs);
  const lines = [];
  const listed = [];
  let chars = 0;
  for (const note of newestFirst.slice(0, BUDGET.aimLines)) {
    const line = listLineFor(note);
    chars += line.length + 1;
    if (chars > BUDGET.aimChars) break;
    lines.push(line);
    listed.push(note.path);
  }
  return { text: asSent(lines.join("\n")), listed };
});

function isListable({ path, file, realFile }: Note): boolean {
  const isLinked = file !== realFile;
  return (
    path.endsWith(".md") &&
    !isLinked &&
    !LEFT_OUT.test(path) &&
    !RESERVED_FOLDER.test(path) &&
    visibleOnly(path) === path
  );
}

function listLineFor({ path, text }: Note): string {
  const link = `- [${stemOf(path)}](${path})`;
  const description = visibleOnly(clientFields(text).description ?? "")
    .replace(/\s+/g, " ")
    .trim();
  const room = LINE_LENGTH - link.length - SEPARATOR.length;
  return description && room > 1 ? link + SEPARATOR + shortened(description, room) : link;
}

function shortened(text: string, room: number): string {
  if (text.length <= room) return text;
  const head = text.slice(0, room - 1).replace(/\p{Cs}$/u, "");
  const space = head.lastIndexOf(" ");
  return `${space > room / 2 ? head.slice(0, space) : head}…`;
}
