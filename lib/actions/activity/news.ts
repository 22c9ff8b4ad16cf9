import { dirname } from "node:path";
import { type Change, type ChangedFile, isKnown, type RecordedState, sequenceOf } from "@/lib/changes/plan";
import { reverses } from "@/lib/changes/restore/reversal";
import { folderHolding, type Wanted } from "@/lib/changes/restore/versions";
import { undoneIds } from "@/lib/changes/undo/undone";
import type { History } from "@/lib/disk/history/history";
import { firstLook, PLACES } from "@/lib/disk/history/places";
import { listTrash } from "@/lib/disk/history/trash";
import type { StateFile } from "@/lib/disk/state/state";
import type { Workspace } from "@/lib/disk/workspace";
import { INDEX_NAME } from "@/lib/memory/model";
import { countLines } from "@/lib/memory/text/text";
import { memoize } from "@/lib/memory/util/memoize";

const ACCEPTED: StateFile<string[]> = { name: "history/accepted.json", empty: [] };
/** This many files lost is a mass loss; so is every file of a folder, and this many lines if they are half an index. */
const MASS_LOSS = { files: 3, indexLines: 5 };

export const undoneIn = memoize(undoneIds);

/** Other people's changes since our first look, but not git's, that the user has neither accepted nor taken back. Newest first. */
export function newChanges({ history, state }: Workspace): Change[] {
  const changes = history.list();
  const accepted = new Set(state.read(ACCEPTED));
  const undone = undoneIn(changes);
  const since = firstLook(state.read(PLACES));
  return changes.filter(
    (change) =>
      change.by !== "dashboard" &&
      !change.checkout &&
      sequenceOf(change) >= since &&
      !accepted.has(change.id) &&
      !undone.has(change.id),
  );
}

export function accept({ history, state, lock }: Workspace, ids: string[]): Promise<void> {
  return lock.hold(() => {
    const known = new Set(history.list().map(({ id }) => id));
    state.update(ACCEPTED, (accepted) => [...new Set([...accepted, ...ids])].filter((id) => known.has(id)));
  });
}

/** The user's own changes need no accepting. */
export const acceptAll = (workspace: Workspace, changes: Change[]) =>
  accept(
    workspace,
    changes.flatMap(({ id, by }) => (by === "dashboard" ? [] : id)),
  );

export interface Alarm extends Wanted {
  changeId: string;
  by: Change["by"];
}

/** Undefined when history does not have it. */
const textIn = (history: History, state: RecordedState) =>
  state === null ? null : isKnown(state) ? (history.blobs.text(state.version) ?? undefined) : undefined;

function textsOf(history: History, entry: ChangedFile) {
  const before = textIn(history, entry.before);
  const after = textIn(history, entry.after);
  return before === undefined || after === undefined ? null : { before, after };
}

/** Each file's newest edit made here. */
const ownEditsIn = memoize((changes: Change[]) => {
  const edits = new Map<string, { sequence: number; entry: ChangedFile }>();
  for (const change of changes.toReversed()) {
    if (change.by !== "dashboard") continue;
    for (const entry of change.files) edits.set(entry.file, { sequence: sequenceOf(change), entry });
  }
  return edits;
});

/** Among the new changes, what calls for "Restore all": a mass loss, and writes that reverse the user's own edits. */
export function* alarmsIn({ history, model }: Workspace, news: Change[]) {
  const ids = new Set(news.map(({ id }) => id));
  const seen = history.seen.current();
  const ownEdits = ownEditsIn(history.list());
  const lost = (news.length ? listTrash(history) : [])
    .filter(({ changeId, onlyInTranscript }) => ids.has(changeId) && !onlyInTranscript)
    .map(({ changeId, by, file, state }): Alarm => ({ changeId, by, file, state, replaces: false }));
  const reversed = new Map<string, Alarm>();
  let isIndexCut = false;

  for (const change of news) {
    const { id: changeId, by, files } = change;
    for (const entry of files) {
      yield;
      const { file, before, after } = entry;
      if (!isKnown(after) || typeof before === "string") continue;
      const isCurrent = seen.get(file)?.version === after.version;
      const isIndex = file.endsWith(INDEX_NAME);
      if (isCurrent && before && history.blobs.sizeOf(after.version) < history.blobs.sizeOf(before.version) * 0.6) {
        const texts = textsOf(history, entry);
        const had = countLines(texts?.before?.trim() ?? "");
        const has = countLines(texts?.after?.trim() ?? "");
        const isCut = isIndex && had - has >= MASS_LOSS.indexLines && has * 2 <= had;
        isIndexCut ||= isCut;
        if (isCut || (had && !has)) {
          lost.push({ changeId, by, file, state: before, replaces: !has });
          continue;
        }
      }
      const own = ownEdits.get(file);
      const edit = own && own.sequence < sequenceOf(change) && textsOf(history, own.entry);
      const write = edit && textsOf(history, entry);
      const now = write && textIn(history, seen.get(file) ?? null);
      // It must be this write that did it, and it must still be so.
      if (edit && write && now && reverses(write, edit) && reverses({ ...write, after: now }, edit))
        reversed.set(file, { changeId, by, file, state: before, replaces: true });
    }
  }
  const isWholeFolder = ({ file }: Alarm) => {
    const folder = folderHolding(model, file);
    return folder ? !folder.index && !folder.notes.length : dirname(file).endsWith("memory");
  };
  const isMass = isIndexCut || lost.length >= MASS_LOSS.files || lost.some(isWholeFolder);
  return { lost: isMass ? lost : [], reversed: [...reversed.values()] };
}
