import { reachOf } from "@/lib/memory/index/reach";
import type { Folder, Note } from "@/lib/memory/model";
import { mostImportantFirst } from "@/lib/memory/model";
import { isInArchive } from "@/lib/memory/paths";
import { isEmpty, isMarkdown, isMisnamedIndex, originalOf } from "./note-kinds";

const KEPT_ASIDE = /^(?:old|logs|team)\/|^readme\.md$/i;

/** Notes that Claude has no way to and that should have an entry, most important first. */
export function listUnreached(folder: Folder): Note[] {
  const { index, kind, notes } = folder;
  if (index?.problem || (!index && (kind === "custom" || notes.some(isMisnamedIndex)))) return [];
  const isUnreached = ({ path }: Note) => {
    const { reach } = reachOf(folder).get(path) ?? {};
    // An agent gets no list in place of an index; a project's list stops at 140 notes.
    if (!index) return reach === (kind === "agent" ? "none" : "past-cut");
    return reach === "none" && !namesDirectory(index.text, path);
  };
  return notes
    .filter((note) => isMarkdown(note) && isUnreached(note) && !KEPT_ASIDE.test(note.path) && !isInArchive(note.path))
    .filter((note) => (note.description || !isEmpty(note)) && !isMisnamedIndex(note) && !originalOf(folder, note))
    .sort(mostImportantFirst);
}

/** "More in `decisions/`" leads Claude to everything there. */
function namesDirectory(text: string, path: string): boolean {
  const dir = path.slice(0, path.lastIndexOf("/") + 1);
  return dir !== "" && ["`", ")", "*", " ", "\n"].some((end) => text.includes(dir + end));
}
