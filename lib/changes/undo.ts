import { UserError } from "@/lib/memory/errors";
import { type Change, isKnown, type Plan, type Step } from "./plan";
import { withoutSyncedFiles } from "./synced-undo";

/** Each change that stands undone (taken back, and not redone since), with the id of its undo. `changes` is newest first. */
export function undoneIds(changes: Change[]): Map<string, string> {
  const undone = new Map<string, string>();
  for (const { id, undoes } of changes) if (undoes && !undone.has(id) && !undone.has(undoes)) undone.set(undoes, id);
  return undone;
}

/** Our newest change that is neither an undo nor undone, so that undoing again goes further back. */
export function latestUndoable(changes: Change[]): Change | undefined {
  const undone = undoneIds(changes);
  return changes.find(
    ({ id, by, undoes, interrupted }) => by === "dashboard" && !undoes && !interrupted && !undone.has(id),
  );
}

/** Takes a change back, with the original bytes and mtime. Redo is the undo of an undo. */
export function undoPlan(recorded: Change, readBlob: (version: string) => Uint8Array): Plan {
  const { change, notices } = withoutSyncedFiles(recorded);
  const movedFrom = new Map(change.files.map(({ file, movedTo }) => [movedTo, file]));
  // Where a link took a folder's place (`linksIn`), the paths beneath it open another folder's files until it goes.
  const steps = change.files.map(({ file, before, after }): Step => {
    if (typeof before === "string" || typeof after === "string") {
      const why = before === "purged" || after === "purged" ? "was purged from history" : "is not known";
      throw new UserError("unreadable", `This change cannot be undone: a version of ${file} ${why}.`);
    }
    const write = isKnown(before) ? { ...before, bytes: readBlob(before.version) } : null;
    // The folder that a link led to lives on, so the link is nothing for the trash.
    const movedTo = write ? undefined : (movedFrom.get(file) ?? (after?.relative ? after.link : undefined));
    return { file, expected: after?.version ?? null, expectedLink: after?.link, write, movedTo };
  });
  const [, verb, rest] = /^(?:(Undo|Redo): )?(.*)$/s.exec(change.summary) ?? [];
  return {
    summary: `${verb === "Undo" ? "Redo" : "Undo"}: ${rest}`,
    steps: steps.reverse().sort((a, b) => Number(!a.write) - Number(!b.write)),
    notices,
    allowed: change.files.map(({ file }) => file),
    dirs: change.formerDirs,
    pruneDirs: change.createdDirs ?? [],
    undoes: change.id,
    rearranges: change.rearranges,
  };
}
