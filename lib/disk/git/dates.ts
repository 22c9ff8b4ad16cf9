// A clone gives every file the time of the clone. The last commit says when a tracked file was really written.
import { dirname, join } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { statOf } from "@/lib/disk/files/look";
import { readContent } from "@/lib/disk/files/read-file";
import { inSlices } from "@/lib/disk/in-slices";
import { commonDirOf, gitDirOf, indexMayHold, readSmall } from "@/lib/disk/repository";
import type { Workspace } from "@/lib/disk/workspace";
import { linkedFilesOf } from "@/lib/memory/lookup";
import type { Folder, Model, Note, TextFile } from "@/lib/memory/model";
import { append } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import { checkoutFinder, isBlob, readRawDiff } from "./checkout-files";
import { runGit } from "./run";

const TIMEOUT_MS = 10_000;
const GITS_AT_ONCE = 4;
/** Windows takes 32,767 characters on a command line. */
const MOST_PATH_CHARACTERS = 16_000;

/** By absolute path: the commits that may be a file's last, newest first. */
type LastCommits = Map<string, { blob: string; atMs: number }[]>;

/** What git last said of each checkout that holds memory. */
const answersIn = memoize(
  (_: Workspace) => new Map<string, { stamp: string; paths: string; commits: Promise<LastCommits> }>(),
);

/** Changes with each commit, switch and pull. A repository that keeps no log of those still rewrites its index. */
function stampOf(checkout: string): string {
  const gitDir = gitDirOf(checkout);
  const moved = statOf(join(gitDir, "logs", "HEAD")) ?? statOf(join(gitDir, "index"));
  return `${moved?.size} ${moved?.mtimeMs} ${statOf(join(commonDirOf(checkout), "shallow"))?.mtimeMs}`;
}

export const hasNewCommits = (workspace: Workspace) =>
  [...answersIn(workspace)].some(([checkout, { stamp }]) => stamp !== stampOf(checkout));

/** Gives tracked notes and indexes the date of their last commit, in the model. Git runs only where something moved. */
export async function dateByCommits(workspace: Workspace): Promise<void> {
  const answers = answersIn(workspace);
  const wanted = await pathsByCheckout(workspace.model);
  for (const checkout of answers.keys()) if (!wanted.has(checkout)) answers.delete(checkout);

  const commits: LastCommits = new Map();
  const waiting = wanted.entries();
  const askInTurn = async () => {
    for (const [checkout, paths] of waiting) {
      const asked = { stamp: stampOf(checkout), paths: paths.join("\0") };
      let answer = answers.get(checkout);
      if (answer?.stamp !== asked.stamp || answer.paths !== asked.paths) {
        answer = { ...asked, commits: lastCommits(checkout, paths) };
        answers.set(checkout, answer);
      }
      for (const [file, own] of await answer.commits) commits.set(file, own);
    }
  };
  await Promise.all(Array.from({ length: GITS_AT_ONCE }, askInTurn));

  const dateOf = (file: TextFile) => commits.get(file.realFile)?.find(({ blob }) => holdsBlob(file, blob))?.atMs;
  // The hashing is remembered, so that the step which changes the model is short.
  if (commits.size)
    await inSlices(
      workspace.model.folders.flatMap(({ notes }) => notes),
      dateOf,
    );
  workspace.reviseFolders((folder) => withDates(folder, dateOf));
}

async function pathsByCheckout({ folders }: Model): Promise<Map<string, string[]>> {
  const checkoutOf = checkoutFinder();
  const paths = new Map<string, string[]>();
  const add = (checkout: string | null, path: string) => {
    if (checkout) append(paths, checkout, pathIn(checkout, path));
  };
  await inSlices(folders, (folder) => {
    if (folder.index || folder.notes.length) add(checkoutOf(folder.path), folder.path);
    for (const { realFile } of linkedFilesOf(folder)) add(checkoutOf(dirname(realFile)), realFile);
  });
  return paths;
}

/** With no git there are none; after a timeout, there are the newest. */
async function lastCommits(checkout: string, asked: string[]): Promise<LastCommits> {
  const commits: LastCommits = new Map();
  const paths = asked.filter(indexMayHold(checkout));
  if (!paths.length) return commits;
  const isWhole = paths.includes("") || paths.join(" ".repeat(12)).length > MOST_PATH_CHARACTERS;
  const { output } = await runGit(
    checkout,
    ["log", "--format=%H %at %P", "-c", "--raw", "-z", "--no-abbrev", "--no-renames"],
    { paths: isWhole ? undefined : paths, timeoutMs: TIMEOUT_MS },
  );
  // Where a shallow clone's history stops, one commit seems to have written every file.
  const cutOff = readSmall(join(commonDirOf(checkout), "shallow"), 4_000_000)?.toString() ?? "";
  let atMs: number | null = null;
  let isPastMerge = false;
  const settled = new Set<string>();
  await inSlices(readRawDiff(checkout, output), (item) => {
    if (typeof item === "string") {
      const [id = "", seconds, ...parents] = item.split(" ");
      atMs = cutOff.includes(id) ? null : Number(seconds) * 1000;
      isPastMerge ||= parents.length > 1;
    } else if (!settled.has(item.file)) {
      // Past a merge, the newer of two versions may be the one that it dropped.
      if (!isPastMerge) settled.add(item.file);
      if (item.to && atMs) append(commits, item.file, { blob: item.to, atMs });
    }
  });
  return commits;
}

const blobsTried = memoize((_: TextFile) => new Map<string, boolean>());

function holdsBlob(file: TextFile, blob: string): boolean {
  const tried = blobsTried(file);
  if (!tried.has(blob)) tried.set(blob, !file.problem && isBlob(blob, bytesOf(file)));
  return tried.get(blob) === true;
}

/** The model's text has lost its BOM, encoding and CRLF, so such a file is read again. */
function bytesOf({ text, size, realFile }: TextFile): Uint8Array {
  const bytes = Buffer.from(text);
  try {
    return bytes.length === size ? bytes : (readContent(realFile)?.bytes ?? bytes);
  } catch {
    return bytes;
  }
}

/** Whatever keeps its date keeps its object. */
function withDates(folder: Folder, dateOf: (file: TextFile) => number | undefined): Folder {
  const dated = (note: Note): Note => {
    const committedMs = dateOf(note);
    if (note.modifiedFrom === "frontmatter" || committedMs === note.committedMs) return note;
    return {
      ...note,
      committedMs,
      writtenMs: committedMs ?? note.modifiedMs,
      writtenFrom: committedMs ? "git" : "mtime",
    };
  };
  const notes = folder.notes.map(dated);
  const committedMs = folder.index ? dateOf(folder.index) : undefined;
  const index =
    folder.index && folder.index.committedMs !== committedMs ? { ...folder.index, committedMs } : folder.index;
  const isSame = index === folder.index && notes.every((note, at) => note === folder.notes[at]);
  return isSame ? folder : { ...folder, index, notes };
}
