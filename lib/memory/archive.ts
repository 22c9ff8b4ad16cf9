import { generatedIndex } from "./client/generated-index";
import { shareAboveCut } from "./client/load";
import { liveLinks } from "./index/entries";
import { linkedPath } from "./markdown/resolve-link";
import { type Folder, INDEX_NAME, type Note } from "./model";
import { isInArchive, outOfArchive } from "./paths";
import { memoize } from "./util/memoize";

/** The notes in the archive that the loaded part of the index leads straight to. */
const stillListed = memoize((folder: Folder): Set<string | null> => {
  const { index } = folder;
  // With no index, the API's memory tool lists every file, an agent gets no list, and a project gets the client's own.
  if (!index && folder.kind === "custom") return new Set(folder.notes.map(({ path }) => path));
  if (!index) return new Set(folder.kind === "agent" ? [] : generatedIndex(folder.notes).listed);
  const loads = (line: number) => shareAboveCut(index.load, { line, endLine: line }) !== "none";
  const paths = liveLinks(index.text).flatMap((link) => {
    const path = linkedPath(folder, INDEX_NAME, link);
    if (!path || !loads(link.line)) return [];
    // "See old.md" sends Claude to the top of the folder, where the note no longer is.
    const dir = path.slice(0, path.length - outOfArchive(path).length - 1);
    return link.kind === "mention" && !link.target.slice(0, -outOfArchive(path).length).includes(dir) ? [] : path;
  });
  return new Set(paths);
});

/** A note is archived while it lies in the folder's archive and nothing that loads points straight to it. */
export const isArchived = (folder: Folder, { path }: Pick<Note, "path">) =>
  isInArchive(path) && !stillListed(folder).has(path);

/** The version of the file in which an archive keeps its notes' entries; null for any other note. */
export function ledgerFormatOf({ path, text }: Pick<Note, "path" | "text">): number | null {
  const format = isInArchive(path) ? /^archiveFormat: (\d+)$/m.exec(text.slice(0, 500))?.[1] : undefined;
  return format ? Number(format) : null;
}

export const isLedger = (note: Pick<Note, "path" | "text">) => ledgerFormatOf(note) !== null;
