import type { Dirent } from "node:fs";
import { sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { causeOf, isAbsent } from "@/lib/disk/files/fs-errors";
import { isDirectory, listOrThrow, lstatOf, realPath } from "@/lib/disk/files/look";
import { readTextFile, untrustedFile } from "@/lib/disk/files/read-file";
import { mayFollow } from "@/lib/disk/trust";
import { loadIndex } from "@/lib/memory/client/load";
import { LIMITS } from "@/lib/memory/limits";
import { findNote } from "@/lib/memory/lookup";
import {
  type Folder,
  type FolderSource,
  INDEX_NAME,
  type IndexFile,
  type Note,
  type TextFile,
} from "@/lib/memory/model";
import { readNoteFields } from "@/lib/memory/note/note";
import { isMarkdownPath } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { atOnce, type Steps } from "@/lib/memory/util/steps";

interface Listed {
  path: string;
  file: string;
  realFile: string;
}

/** Reads only the files that changed since `previous`, and those in `stale`. Returns `previous` if none did. */
export const readFolder = (source: FolderSource, previous?: Folder, stale?: Set<string>): Folder =>
  atOnce(readFolderInSteps(source, previous, stale));

export const readFolderInSteps = (source: FolderSource, previous?: Folder, stale?: Set<string>): Steps<Folder> =>
  readListed(source, listFolder(source), previous, stale);

/** The folder with its index read, and its notes only counted. */
export function outlineFolder(source: FolderSource): { folder: Folder; noteCount: number } {
  const listing = listFolder(source);
  const files = listing.files.filter(({ path }) => path === INDEX_NAME);
  const folder = atOnce(readListed(source, { ...listing, files }));
  return { folder, noteCount: listing.files.length - files.length };
}

function* readListed(
  source: FolderSource,
  { files, ...listing }: ReturnType<typeof listFolder>,
  previous?: Folder,
  stale?: Set<string>,
): Steps<Folder> {
  const now = Date.now();
  const read = <T extends TextFile>(
    listed: Listed,
    old: T | null | undefined,
    build: (file: TextFile, bytes: Buffer) => T,
  ) => {
    const { file, realFile } = listed;
    const followed = realFile === file || mayFollow(source.boundary, source.configDir, realFile);
    const fresh = followed
      ? readTextFile(file, realFile, stale?.has(file) ? null : old, build)
      : build(untrustedFile(file, realFile), Buffer.alloc(0));
    return old && fresh?.signature === old.signature && fresh.version === old.version ? old : fresh;
  };

  let index: IndexFile | null = null;
  const notes: Note[] = [];
  for (const listed of files) {
    if (listed.path === INDEX_NAME) {
      const agent = source.kind === "agent";
      const imported = source.use === "imported";
      const old = imported === (previous?.use === "imported") ? previous?.index : null;
      index = read(listed, old, (file, bytes) => ({
        ...file,
        load: loadIndex(bytes.toString(), { agent, imported }),
      }));
      continue;
    }
    const note = read(listed, previous && findNote(previous, listed.path), (file) =>
      Object.assign(file, readNoteFields(file.text, file.mtimeMs, now), { path: listed.path }),
    );
    if (note) notes.push(note);
    yield;
  }
  notes.sort((a, b) => (a.path < b.path ? -1 : 1));

  const sameNotes = previous?.notes.length === notes.length && notes.every((note, i) => note === previous.notes[i]);
  const folder = { ...source, ...listing, index, notes: sameNotes ? previous.notes : notes };
  return sameNotes && index === previous.index && isDeepStrictEqual(folder, previous) ? previous : folder;
}

const isSpelledLikeIndex = ({ path }: Listed) => /^memory\.md$/i.test(path);

/** The client asks for MEMORY.md, and a disk that ignores case answers with `memory.md`. */
function withIndexNamed(dir: string, files: Listed[]): Listed[] {
  const spellings = files.filter(isSpelledLikeIndex);
  const file = dir + sep + INDEX_NAME;
  if (!spellings.length || spellings.some(({ path }) => path === INDEX_NAME) || !lstatOf(file)) return files;
  return files.map((listed) => (listed === spellings[0] ? { ...listed, path: INDEX_NAME, file } : listed));
}

function listFolder(source: FolderSource) {
  const listing = { exists: true, files: [] as Listed[], dirs: [] as string[], problems: [] as string[] };
  if (!source.trusted) {
    listing.problems.push("Not read: a repository points here, and you have not trusted this folder.");
    return listing;
  }
  const queue = [{ dir: source.path, real: source.path, prefix: "", depth: 1 }];
  const visited = new Set([source.path]);
  for (const { dir, real, prefix, depth } of queue) {
    let entries: Dirent[] = [];
    try {
      entries = listOrThrow(dir);
    } catch (error) {
      const isLink = lstatOf(dir)?.isSymbolicLink();
      if (isAbsent(error) && !isLink) listing.exists &&= depth > 1;
      else
        listing.problems.push(
          `${dir} could not be listed: ${isAbsent(error) ? "it is a link that leads nowhere" : causeOf(error)}.`,
        );
    }
    for (const entry of entries) {
      if (entry.name.startsWith(".")) continue;
      const path = prefix + entry.name;
      const file = dir + sep + entry.name;
      // Node puts U+FFFD in place of bytes that are no UTF-8, and the file cannot be opened by that name.
      if (entry.name.includes("\ufffd") && !lstatOf(file)) {
        if (entry.isDirectory() || source.kind === "custom" || isMarkdownPath(entry.name))
          listing.problems.push(`${file} is left out: its name is not valid UTF-8. Rename it.`);
        continue;
      }
      const realFile = entry.isSymbolicLink() ? realPath(file) : real === dir ? file : real + sep + entry.name;
      if (entry.isDirectory() || (entry.isSymbolicLink() && isDirectory(file))) {
        if (visited.has(realFile) || entry.name === "node_modules") continue;
        visited.add(realFile);
        if (entry.isSymbolicLink() && !mayFollow(source.boundary, source.configDir, realFile)) {
          listing.files.push({ path, file, realFile });
        } else if (depth >= LIMITS.folderDepth) {
          listing.problems.push(`${file} is not listed: it is more than ${LIMITS.folderDepth} levels deep.`);
        } else {
          queue.push({ dir: file, real: realFile, prefix: `${path}/`, depth: depth + 1 });
          listing.dirs.push(file);
        }
      } else if (source.kind === "custom" || isMarkdownPath(entry.name)) listing.files.push({ path, file, realFile });
    }
    if (listing.files.length + listing.dirs.length > LIMITS.filesPerFolder) {
      listing.problems.push(
        `Only the first ${plural(LIMITS.filesPerFolder, "file")} are listed: that is the limit for one folder.`,
      );
      const index = listing.files.filter(isSpelledLikeIndex);
      listing.files = [...new Set([...index, ...listing.files])].slice(0, LIMITS.filesPerFolder);
      break;
    }
  }
  return { ...listing, files: withIndexNamed(source.path, listing.files) };
}
