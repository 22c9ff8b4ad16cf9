import { budgetOf } from "@/lib/memory/index/budget";
import { findNote } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/text/words";
import type { Reconnection } from "./reconnect";

const MOST_CHARACTERS = 20_000;

/** What a page shows of a reconnection before it is applied. */
export function outcomeOf(source: Folder, target: Folder, { merge, oldPath }: Reconnection) {
  const files = merge?.files ?? [];
  const count = (wanted: string) => files.filter(({ outcome }) => outcome === wanted).length;
  /** Null for a file that is not a note. */
  const side = (folder: Folder, path: string) => {
    const note = findNote(folder, path);
    return note ? { text: shorten(note.text, MOST_CHARACTERS), modifiedMs: note.modifiedMs } : null;
  };
  return {
    folder: target.path,
    added: count("added"),
    identical: count("identical"),
    listed: merge?.listed.length ?? 0,
    clashes: files
      .filter(({ outcome }) => outcome !== "added" && outcome !== "identical")
      .map(({ path, to }) => ({ path, to, existing: side(target, path), incoming: side(source, path) })),
    budget:
      merge?.load && target.use !== "imported"
        ? { before: target.index && budgetOf(target.index.load), after: budgetOf(merge.load) }
        : null,
    oldPath,
  };
}
