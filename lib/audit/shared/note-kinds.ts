import { reachOf } from "@/lib/memory/index/reach";
import { findNote } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";

// Files that one rule reports and others must then leave alone.

const CONFLICT_MARK =
  /\.sync-conflict-[\w-]+| ?[([][^()[\]]*(?:conflicted copy|conflict \d|em conflito)[^()[\]]*[)\]]|[_-]conflict-\d{8}[\d-]*/i;
/** iCloud, Google Drive and OneDrive make names that a person might choose too. */
const COPY_MARK = /(?: \d| \(\d\)| copy|-(?:DESKTOP|LAPTOP)-[A-Z\d]{5,8})(?=\.md$)/;

/** For a sync tool's copy: the path of the file that it is a copy of, which may be gone. */
export function originalOf(folder: Folder, { path }: Note): string | null {
  if (CONFLICT_MARK.test(path)) return path.replace(CONFLICT_MARK, "");
  const original = path.replace(COPY_MARK, "");
  if (original === path || !hasFile(folder, original)) return null;
  return folder.index && reachOf(folder).get(path)?.reach !== "none" ? null : original;
}

export const hasFile = (folder: Folder, path: string) =>
  Boolean(path === INDEX_NAME ? folder.index : findNote(folder, path));

/** The text after the frontmatter, trimmed. Quicker than parsing again, as the note knows whether it has any. */
export function bodyText({ text, shape }: Note): string {
  const closing = shape === "none" ? null : /^\s*---.*\n(?:[\s\S]*?\n)??---[ \t]*(?:\n|$)/.exec(text);
  return text.slice(closing?.[0].length).trim();
}

export const isEmpty = (note: Note) => !note.problem && !bodyText(note);

const TEMPLATE_CHARS = 600;
const INTRODUCTION_CHARS = 200;
/** Comments, headings, rules and the heads of tables. */
const FRAME = /<!--[\s\S]*?-->|^#+ .*|^\|.*\n\|[-:| ]+$|^[-*|\s]+$/gm;
const PLACEHOLDER = /^\W*(?:(?:no|none|nothing|nenhuma?|nada)\b[\w ]{0,30}\b(?:yet|ainda)|empty)\W*$/gim;

/** A note that waits to be filled: only headings, or a short introduction and a "None yet". */
export function isUnfilled(note: Note): boolean {
  if (note.description || note.text.length > TEMPLATE_CHARS) return false;
  const [introduction = "", ...sections] = bodyText(note)
    .split(/^(?=## )/m)
    .map((part) => part.replace(FRAME, "").replace(PLACEHOLDER, "").trim());
  if (sections.some(Boolean)) return false;
  return !introduction || (introduction.length <= INTRODUCTION_CHARS && note.text.search(PLACEHOLDER) !== -1);
}

/** A note about memory has a type or a description; a misnamed index has neither. */
export const isMisnamedIndex = (note: Note) =>
  note.path.toLowerCase() === INDEX_NAME.toLowerCase() && !note.problem && !note.type && !note.description;

export const isMarkdown = (note: Note) => isMarkdownPath(note.path) && !note.problem;

export const holdsMemory = (folder: Folder) => folder.notes.length > 0 || Boolean(folder.index?.text.trim());
