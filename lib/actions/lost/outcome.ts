import { secretsOf, valuesOf } from "@/lib/audit/secrets/secrets";
import { mapInSlices } from "@/lib/disk/in-slices";
import { budgetOf } from "@/lib/memory/index/budget";
import { findNote } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { shorten } from "@/lib/memory/text/words";
import type { Reconnection } from "./reconnect";

const MOST_CHARACTERS = 20_000;

/** What a page shows of a reconnection before it is applied. */
export async function outcomeOf(source: Folder, target: Folder, { merge, oldPath }: Reconnection) {
  const files = merge?.files ?? [];
  const count = (wanted: string) => files.filter(({ outcome }) => outcome === wanted).length;
  /** Null for a file that is not a note. */
  const side = async (folder: Folder, path: string) => {
    const note = findNote(folder, path);
    if (!note) return null;
    const secrets = valuesOf(await secretsOf(note));
    return { text: shorten(note.text, MOST_CHARACTERS), secrets, modifiedMs: note.modifiedMs };
  };
  const clashing = files.filter(({ outcome }) => outcome !== "added" && outcome !== "identical");
  return {
    folder: target.path,
    added: count("added"),
    identical: count("identical"),
    listed: merge?.listed.length ?? 0,
    clashes: await mapInSlices(clashing, async ({ path, to }) => ({
      path,
      to,
      existing: await side(target, path),
      incoming: await side(source, path),
    })),
    budget:
      merge?.load && target.use !== "imported"
        ? { before: target.index && budgetOf(target.index.load), after: budgetOf(merge.load) }
        : null,
    oldPath,
  };
}
