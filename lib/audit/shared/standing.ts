import { isArchived } from "@/lib/memory/archive";
import type { Folder, FolderUse, Note } from "@/lib/memory/model";
import { wordSet } from "@/lib/memory/similarity/terms";
import { isSessionLog, logEntriesOf } from "./logs";
import { isMarkdown, originalOf } from "./note-kinds";
import { supersededIn } from "./supersession";

// Whether Claude takes a text as true today.

const NEVER_LOADED: (FolderUse | undefined)[] = ["memory-off", "silenced", "no-agent", "unused"];

/** The rules on what a memory says. Where that is harmless, their findings are suggestions. */
export const ABOUT_CONTENT = wordSet(
  `bad-frontmatter blank-frontmatter contradiction duplicate-note entry-drift gone-name gone-path in-progress large-note
  past-deadline relative-date repeats-instructions superseded`,
);

/** A log claims no more than what happened, and a folder that never loads tells Claude nothing. */
export function isHarmless(folder: Folder, note: Note | undefined, line?: number): boolean {
  if (NEVER_LOADED.includes(folder.use)) return true;
  return note ? isSessionLog(folder, note) : line !== undefined && isInDiary(folder, line);
}

export const isInDiary = (folder: Folder, line: number) =>
  logEntriesOf(folder).some((entry) => entry.line <= line && line <= entry.endLine);

/** A note that speaks for today: no log, no sync tool's copy, and neither superseded nor archived. */
export function isCurrent(folder: Folder, note: Note): boolean {
  if (isArchived(folder, note) || !isMarkdown(note) || originalOf(folder, note)) return false;
  return !isSessionLog(folder, note) && !supersededIn(folder).has(note);
}
