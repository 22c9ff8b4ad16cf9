import { type Change, type ChangedFile, isKnown, type Plan } from "@/lib/changes/plan";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolderInSteps } from "@/lib/changes/planned-folder";
import type { StoredHistory } from "@/lib/changes/restore/versions";
import { liveLinks } from "@/lib/memory/index/entries";
import { filesOf } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME, type Note, type TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { decode, toLf } from "@/lib/memory/text/text";
import type { Steps } from "@/lib/memory/util/steps";
import { overlapIn } from "./merge-back";

/** By file: the first thing that was done to it, by this change or a later one. */
function firstEditsSince(change: Change, { changes }: StoredHistory): Map<string, ChangedFile> {
  const since = changes.slice(0, changes.findIndex(({ id }) => id === change.id) + 1);
  return new Map(since.flatMap(({ files }) => files.map((entry) => [entry.file, entry] as const)));
}

/** A file's text when a change was made. Empty if it was not there, or if nobody knows. */
function textBefore(change: Change, history: StoredHistory, source: TextFile, next?: ChangedFile): string {
  if (!next) return source.mtimeMs <= Date.parse(change.at) ? source.text : "";
  const isStored = isKnown(next.before) && history.hasBlob(next.before.version);
  return isStored && isKnown(next.before) ? toLf(decode(history.readBlob(next.before.version))?.text ?? "") : "";
}

/** Refuses an undo that takes away a note or a name which something has come to link to since the change. */
export function* refuseIfLinkedSince(scratch: PlanBuilder, undo: Plan, change: Change, history: StoredHistory): Steps {
  const firstEdits = firstEditsSince(change, history);
  for (const folder of scratch.model.folders) {
    yield;
    const steps = undo.steps.filter(({ file }) => isInside(folder.path, file) && file !== folder.path);
    if (!steps.length) continue;
    for (const { file, write } of steps) {
      if (write) scratch.put(file, write);
      else if (scratch.exists(file)) scratch.remove(file);
      yield;
    }
    const after = yield* plannedFolderInSteps(scratch, folder);
    const names = new Map(after.notes.map(({ path, name }) => [path, name]));
    if (folder.notes.every(({ path, name }) => names.get(path) === name)) continue;

    for (const source of filesOf(after)) {
      yield;
      const from = (source as Partial<Note>).path ?? INDEX_NAME;
      const broken = liveLinks(source.text).filter(
        (link) => linkedPath(folder, from, link) && !linkedPath(after, from, link),
      );
      const known = broken.length
        ? new Set(
            liveLinks(textBefore(change, history, source, firstEdits.get(source.realFile))).map(({ target }) => target),
          )
        : null;
      const link = broken.find(({ target }) => !known?.has(target));
      if (link) throw overlapIn(source.file, `now links to ${link.target}, which it would take away`);
    }
  }
}
