import type { Change } from "@/lib/changes/plan";

const idsUndoneBy = ({ undoes, alsoUndoes = [] }: Change) => (undoes ? [undoes, ...alsoUndoes] : []);

/** Each change that stands undone (taken back, and not redone since), with the id of its undo. `changes` is newest first. */
export function undoneIds(changes: Change[]): Map<string, string> {
  const undone = new Map<string, string>();
  for (const change of changes) {
    if (undone.has(change.id)) continue;
    for (const id of idsUndoneBy(change)) if (!undone.has(id)) undone.set(id, change.id);
  }
  return undone;
}

/** Our newest change that is neither an undo nor undone, so that undoing again goes further back. */
export function latestUndoable(changes: Change[]): Change | undefined {
  const undone = undoneIds(changes);
  return changes.find(
    ({ id, by, undoes, interrupted }) => by === "dashboard" && !undoes && !interrupted && !undone.has(id),
  );
}
