import { addEntryIfRoom } from "@/lib/audit/fixes";
import type { Rule } from "@/lib/audit/rule";
import { isUnfilled } from "@/lib/audit/shared/note-kinds";
import { listUnreached } from "@/lib/audit/shared/unreached";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { entriesOf } from "@/lib/memory/index/entries";
import { plural } from "@/lib/memory/text/words";

export const emptyIndex: Rule = {
  id: "empty-index",
  severity: "error",
  heading: (count) => `${plural(count, "empty index hides", "empty indexes hide")} notes`,
  why: "With no MEMORY.md Claude gets a list of the notes. An empty one turns that list off.",
  folder(folder) {
    const { index } = folder;
    if (!index || index.problem || folder.kind === "custom") return [];
    if (entriesOf(index).some((entry) => entry.kind !== "heading")) return [];
    const hidden = listUnreached(folder).filter((note) => !isUnfilled(note));
    if (!hidden.length) return [];
    const apply = (plan: PlanBuilder) => {
      for (const note of hidden) addEntryIfRoom(plan, folder, note);
      return `Add ${plural(hidden.length, "entry", "entries")}`;
    };
    const message = `The index has no entries, which hides ${plural(hidden.length, "note")}.`;
    // A choice, because Fix all adds them note by note and so skips the dismissed ones.
    return [{ file: index.file, key: "", message, fixes: [{ kind: "choice", label: "Add the entries", apply }] }];
  },
};
