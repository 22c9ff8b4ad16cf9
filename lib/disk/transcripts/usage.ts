import type { Change } from "@/lib/changes/plan";
import type { Workspace } from "@/lib/disk/workspace";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Note } from "@/lib/memory/model";
import { fieldValue, readFrontmatter } from "@/lib/memory/note/frontmatter";
import { isInside } from "@/lib/memory/paths";
import { append } from "@/lib/memory/util/group-by";
import { memoize } from "@/lib/memory/util/memoize";
import type { Touch } from "./calls";
import { type Reading, readingOf } from "./catch-up";
import { conversationOf, type LedgerEntry } from "./ledger";
import { locatorOf } from "./scope";

interface NoteUsage {
  /** Conversations that opened the note and did not write it. */
  opened: number;
  lastOpenedMs: number | null;
}

interface FolderUsage {
  /** Conversations on disk that could have opened a note here. */
  conversations: number;
  sinceMs: number | null;
}

/** One conversation, with its sub-agents and the transcripts that resumed or forked it. */
interface Thread {
  startMs: number;
  ids: Set<string>;
  slugDirs: Set<string>;
}

interface Use extends Touch {
  thread: Thread;
  entry: LedgerEntry;
}

const threadsOf = memoize(({ entries }: Reading) => {
  const byFirstMessage = new Map<string, Thread>();
  const byId = new Map<string, Thread>();
  const uses = new Map<string, Use>();
  for (const entry of entries.toSorted((a, b) => Number(a.isAgent) - Number(b.isAgent))) {
    const { first, touches } = entry.scanned;
    const id = conversationOf(entry);
    if (!first) continue;
    const known = byId.get(id) ?? byFirstMessage.get(first.id);
    const thread = known ?? { startMs: first.at, ids: new Set(), slugDirs: new Set() };
    thread.ids.add(id);
    thread.slugDirs.add(entry.slugDir);
    byId.set(id, thread);
    if (!entry.isAgent) byFirstMessage.set(first.id, thread);
    for (const touch of touches) if (!uses.has(touch.id)) uses.set(touch.id, { ...touch, thread, entry });
  }
  return { threads: [...new Set(byId.values())], uses: [...uses.values()].sort((a, b) => a.at - b.at) };
});

/** Where the note that had this path at that time is now, after the moves and renames that history knows. */
const moveFollower = memoize((changes: Change[]) => {
  const moves = new Map<string, { at: number; to: string }[]>();
  for (const { at, files } of changes.toReversed()) {
    for (const { file, movedTo: to } of files) if (to) append(moves, file, { at: Date.parse(at), to });
  }
  return function follow(file: string, time: number): string {
    const move = moves.get(file)?.find(({ at }) => at > time);
    return move ? follow(move.to, move.at) : file;
  };
});

export const originSessionOf = (note: Note) => fieldValue(readFrontmatter(note.text), "originSessionId");

function computeUsage(model: Model, reading: Reading, changes: Change[]) {
  const { threads, uses } = threadsOf(reading);
  const locate = locatorOf(model);
  const follow = moveFollower(changes);
  const byFile = new Map<string, Use[]>();
  /** When Claude last tried to read each file, for those where that failed. */
  const failed = new Map<string, number>();
  for (const use of uses) {
    const then = locate(use.file);
    const file = then && follow(then, use.at);
    if (!file) continue;
    if (use.kind === "failed-read") failed.set(file, use.at);
    else {
      failed.delete(file);
      append(byFile, file, use);
    }
  }
  /** Oldest first. */
  const usesOf = (note: Note) => byFile.get(note.realFile) ?? [];

  const ofNote = memoize((note: Note): NoteUsage => {
    const writers = new Set(usesOf(note).flatMap(({ kind, thread }) => (kind === "read" ? [] : thread)));
    const origin = (usesOf(note).length && originSessionOf(note)) || "";
    const reads = usesOf(note).filter(({ thread }) => !writers.has(thread) && !thread.ids.has(origin));
    return { opened: new Set(reads.map(({ thread }) => thread)).size, lastOpenedMs: reads.at(-1)?.at ?? null };
  });
  const ofFolder = memoize((folder: Folder): FolderUsage => {
    const dirs = [folder.projectId, ...folder.alsoUsedBy].flatMap((id) => findProject(model, id)?.slugDirs ?? []);
    const isAnywhere = !folder.projectId && !folder.alsoUsedBy.length;
    const local = threads.filter(({ slugDirs }) => isAnywhere || dirs.some((dir) => slugDirs.has(dir)));
    const all = [...new Set([...local, ...folder.notes.flatMap(usesOf).map(({ thread }) => thread)])];
    const sinceMs = all.reduce((first, { startMs }) => Math.min(first, startMs), Number.POSITIVE_INFINITY);
    return { conversations: all.length, sinceMs: all.length ? sinceMs : null };
  });
  const failedIn = (folder: Folder) =>
    [...failed]
      .filter(([file]) => isInside(folder.path, file))
      .map(([file, lastMs]) => ({ path: file.slice(folder.path.length + 1).replaceAll("\\", "/"), lastMs }));
  return { ofNote, ofFolder, failedIn, usesOf, uses, conversations: threads.length };
}

export type Usage = ReturnType<typeof computeUsage>;

// A move changes the model too, so history need be listed only once for each model.
const usageFor = memoize((workspace: Workspace) =>
  memoize((reading: Reading) => memoize((model: Model) => computeUsage(model, reading, workspace.history.list()))),
);

/** What the transcripts read so far say of today's notes. Null before the first catch-up, and with `--no-transcripts`. */
export function usageOf(workspace: Workspace): Usage | null {
  const reading = readingOf(workspace);
  return reading && usageFor(workspace)(reading)(workspace.model);
}
