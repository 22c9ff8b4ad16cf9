import { type Change, type ChangedFile, isKnown, isVague, type RecordedState } from "@/lib/changes/plan";
import { idOf } from "@/lib/disk/files/look";
import { summaryOf } from "@/lib/disk/history/outside-records";
import type { Written } from "./calls";

/** The file changes a moment before the client writes the line that says so. */
export const SLACK_MS = 5000;

const timeOf = (change: Change) => Date.parse(change.at);
const isSame = (a: RecordedState, b: RecordedState) => (isKnown(a) && isKnown(b) ? a.version === b.version : a === b);

const record = (id: string, at: number, by: Change["by"], entry: ChangedFile, conversation?: string): Change => ({
  id,
  at: new Date(at).toISOString(),
  by,
  summary: summaryOf([entry]),
  files: [entry],
  conversation,
});

/**
 * The records to save so that history shows one of Claude's writes. `records` are those of its file, oldest first.
 * Since `watchedFrom` we have compared the disk, so a record of an "outside" change may hold this write, alone or with others.
 */
export function placeWrite(write: Written, entry: ChangedFile, records: Change[], watchedFrom: number): Change[] {
  const entryIn = (change: Change) => change.files.find(({ file }) => file === entry.file) as ChangedFile;
  const isOpen = (change: Change) =>
    change.by === "outside" && !change.checkout && !change.files.some(({ movedTo }) => movedTo);
  const spans = (change: Change) => {
    const { before } = entryIn(change);
    return write.at >= watchedFrom && !(isKnown(before) && before.mtimeMs >= write.at + 1);
  };
  const isTimely = (change: Change) => timeOf(change) >= write.at - SLACK_MS && spans(change);
  const shown = records.find((change) => {
    const { before, after } = entryIn(change);
    if (!isOpen(change) || entry.after === "unknown" || !isSame(after, entry.after)) return false;
    return isTimely(change) || (isKnown(after) && isSame(before, entry.before));
  });
  const next = records.find((change) => timeOf(change) >= write.at);
  const around = shown ?? (next && isOpen(next) && spans(next) ? next : undefined);
  const own = record(write.id, write.at, "claude", entry, write.conversation);
  if (!around || (!shown && isSame(entryIn(around).before, entry.after))) return [own];

  const seen = entryIn(around);
  const earlier = records.findLast((change) => change !== around && timeOf(change) <= write.at);
  const followsUnknown = earlier?.by === "claude" && entryIn(earlier).after === "unknown";
  // What is split off a record stays beside it, also where the clock had been set back.
  const beside = (change: Change): Change => ({ ...change, sequence: around.sequence });
  const isGap = !followsUnknown && ![seen.before, entry.before].some(isVague) && !isSame(seen.before, entry.before);
  const gap = isGap
    ? [beside(record(idOf(`${write.id} before`), write.at - 1, "outside", { ...seen, after: entry.before }))]
    : [];
  const withFiles = (files: ChangedFile[]) => ({ ...around, files, summary: summaryOf(files) });

  if (!shown) {
    if (!isKnown(entry.after)) return [own];
    return [
      ...gap,
      beside(own),
      withFiles(around.files.map((file) => (file === seen ? { ...seen, before: entry.after } : file))),
    ];
  }
  const isAsSeen = entry.before === "unknown" || isSame(seen.before, entry.before);
  const claimed = { ...seen, before: isAsSeen ? seen.before : entry.before };
  const at = isTimely(shown) ? write.at : timeOf(shown);
  const others = shown.files.filter((file) => file !== seen);
  // Alone in its record, the change keeps the id by which the user may already know it.
  const relabelled = record(others.length ? write.id : shown.id, at, "claude", claimed, write.conversation);
  return [...gap, beside(relabelled), ...(others.length ? [withFiles(others)] : [])];
}
